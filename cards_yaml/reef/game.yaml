format: 1
name: Reef
description: >-
  Grow a coral reef and score its patterns as seen from above. A game by Emerson Matsuuchi
  (Next Move Games, 2018), with original art and a stand-in deck.
language: en
players: [2, 3, 4]
seats: [White, Red, Green, Blue]
include: [words.yaml, layouts.yaml, rulebook.yaml, setup.yaml, play.yaml]
table: {scale: 2, surface: table}

components:
  cards:
    kind: card
    title: Cards
    name: "{{ words[creature] }}"
    face: card
    back: card_back
    tooltip: >-
      {{ words.gain }}: {@coral/{{ first }}}, {@coral/{{ second }}}\n{{ words.each_match }}:
      {{ points }}{% if stand_in %}\n{{ words.stand_in }}{% endif %}
    tags: [card]
    fields: {points: int, stand_in: bool}
    defaults: {stand_in: true}
    # A pattern is rows, parted by "/", of spaces: "." for any, or a colour's initial (Y, B, O, P)
    # with an exact height (Y2) or a least one (Y2+) where height matters.
    data: cards.csv

  coral:
    kind: model
    title: Coral
    file: "coral/{{ id }}.obj"
    face: "coral/{{ id }}_top.svg"
    tooltip: ""
    tags: [coral]
    items:
      - {id: yellow, name: Yellow coral, count: 28, color: yellow}
      - {id: blue, name: Blue coral, count: 28, color: blue}
      - {id: orange, name: Orange coral, count: 28, color: orange}
      - {id: purple, name: Purple coral, count: 28, color: purple}

  player_boards:
    kind: board
    title: Player boards
    face: player_board
    back: board_back
    outline: rounded
    color: "#0b3142"
    tooltip: ""
    places:
      spaces:
        grid: [4, 4]
        step: 36
        snap_tags: coral
        fields:
          central: [false, false, false, false,
                    false, true,  true,  false,
                    false, true,  true,  false,
                    false, false, false, false]
    items:
      - {id: starfish, name: Starfish board}
      - {id: scallop, name: Scallop board}
      - {id: urchin, name: Sea urchin board}
      - {id: sand_dollar, name: Sand dollar board}

  main_board:
    kind: board
    title: Main board
    face: main_board
    outline: rounded
    color: "#0b3142"
    tooltip: ""
    items: [{id: lagoon, name: Main board}]

  points:
    kind: token
    title: Point tokens
    face: point_token
    back: point_token
    size: [24, 24]
    color: "{{ tone }}"
    tooltip: ""
    supply: endless
    items:
      - {id: one, name: 1 point, value: 1, tone: "#fbf3e2"}
      - {id: three, name: 3 points, value: 3, tone: "#a9dcb0"}
      - {id: five, name: 5 points, value: 5, tone: "#f7b0b4"}
      - {id: ten, name: 10 points, value: 10, tone: "#c3d0dc"}
      - {id: twenty, name: 20 points, value: 20, tone: "#e0b24f"}

  player_aids:
    kind: tile
    title: Player aids
    face: player_aid
    back: patterns_aid
    outline: rounded
    color: "#0b3142"
    tooltip: ""
    items:
      - {id: summary, name: Player aid (summary rules), count: 4}
      - {id: published, name: Player aid (published rules), count: 4}

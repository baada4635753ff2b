# The hexagon's side is 180 mm and the corridor is 120 mm deep. Boards and tiles are drawn as read
# from outside the ring, with the centre upwards. Left and right are as seen from the centre.
outlines:
  half_hexagon: [[0, 0], [360, 0], [270, 155.885], [90, 155.885]]
  left_tile: [[0, 0], [90, 0], [159.282, 120], [0, 120]]
  right_tile: [[69.282, 0], [159.282, 0], [159.282, 120], [0, 120]]
  # Resonance markers differ in shape as well as in colour.
  triangle: [[6, 0], [12, 10.4], [0, 10.4]]
  diamond: [[6, 0], [12, 8], [6, 16], [0, 8]]

components:
  boards:
    kind: board
    title: Central boards
    face: board
    outline: half_hexagon
    thickness: 3
    color: "#1b1533"
    tags: [board]
    fields:
      beginner: bool
      first_score: expression
      second_score: expression
      third_score: expression
      fewest_wins: expression
    defaults: {beginner: false, first_score: "", second_score: "", third_score: "", fewest_wins: ""}
    tooltip: |-
      {% for region in regions %}**{{ region.name }}** ({{ region.slots | join(' / ') }} {{ words.vp }})
      {{ words[region.timing] }}: {{ region.text }}
      {% endfor %}
    places:
      first_region:
        {at: [125.141, -5.692], angle: -60, row: "it.regions[0].slots | length", step: 23, snap_tags: [resonance]}
      second_region:
        {at: [0, 66.558], row: "it.regions[1].slots | length", step: 23, snap_tags: [resonance]}
      third_region:
        {at: [-125.141, -5.692], angle: 60, row: "it.regions[2].slots | length", step: 23, snap_tags: [resonance]}
    data: items/boards.yaml

  exclusive_tiles:
    kind: tile
    title: Exclusive tiles
    face: exclusive_tile
    outline: "{{ hand }}_tile"
    thickness: 3
    color: "#1b1533"
    tags: [tile]
    tooltip: "{{ words.stop_here }}: {{ text }}"
    places:
      stand: {at: ["{{ -22 if it.hand == 'left' else 22 }}", -8], kind: spread, area: [106, 26]}
    data: items/exclusive_tiles.yaml

  wedges:
    kind: tile
    title: Corridor Wedges
    face: wedge
    back: liberated_wedge
    outline: "{{ hand }}_tile"
    thickness: 3
    color: "#1b1533"
    tags: [tile]
    tooltip: "{{ words.wedge_rule }} 1 {{ words.vp }}"
    places:
      top: {at: ["{{ -37.641 if it.hand == 'left' else 37.641 }}", -3], snap_tags: [ego]}
      stand: {at: ["{{ 23 if it.hand == 'left' else -23 }}", 31], kind: spread, area: [51, 51]}
    items:
      - {id: left, name: Corridor Wedge (left), count: 6, hand: left}
      - {id: right, name: Corridor Wedge (right), count: 6, hand: right}

  ego:
    kind: card
    title: Ego cards
    face: ego_card
    back: ego_back
    tags: [ego, card]
    tooltip: &effect "{{ words[timing] }}: {{ text }}\n{{ vp }} {{ words.vp }}"
    # "slots" must be filled with wishes to keep the card; "printed" more are filled already.
    fields: {beginner: bool, slots: int, printed: int, vp: int, score: expression}
    # "score" gives the VP of a "Game end" effect. Without it, players are told to count those.
    defaults: {count: 2, beginner: false, printed: 0, score: "''"}
    places: &wish_slots
      sockets: {at: ["{{ -6.25 * it.printed }}", 35.05], row: it.slots, step: 12.5, snap_tags: [wish]}
    data: items/ego.yaml

  starting:
    kind: card
    title: Starting cards
    face: starting_card
    back: starting_back
    tags: [card]
    tooltip: *effect
    defaults: {count: 4, timing: exhaust, slots: 2, printed: 0, vp: 0}
    places: *wish_slots
    items:
      - id: reverse
        name: Coin of Whim
        text: Reverse.
        reminder: Turn your die to its opposite face.
        art: cards/coin_of_whim.svg
        sky: dusk
        stand_in: [name, vp]
      - id: shift
        name: Stair of Instinct
        text: Shift 1.
        reminder: Turn your die 1 higher or 1 lower.
        art: cards/stair_of_instinct.svg
        sky: teal
        stand_in: [name, vp]

  shards:
    kind: card
    title: Soul Shards
    face: shard_card
    back: shard_back
    tags: [card]
    tooltip: *effect
    items:
      - id: soul_shard
        name: Soul Shard
        count: 14
        timing: discard
        text: Ready all your cards.
        reminder: You need no wishes to keep it.
        slots: 0
        printed: 0
        vp: 1
        sky: night
        stand_in: [slots]

  start:
    kind: card
    title: Start card
    face: start_for_three
    back: start_for_four
    tooltip: "{{ words.start_rule }}"
    places:
      beside: {at: [65, 0], snap: false}
    items: [{id: start, name: Start card}]

  dice:
    kind: die
    title: Player dice
    face: die_side
    size: [24, 24]
    tooltip: ""
    # Opposite faces add up to 11. The powers of 4, 6 and 7 are stand-ins.
    sides:
      - {value: 3, power: 2, keyword: attack, guessed: false}
      - {value: 4, power: 3, keyword: "", guessed: true}
      - {value: 5, power: 0, keyword: slip, guessed: false}
      - {value: 6, power: 2, keyword: "", guessed: true}
      - {value: 7, power: 1, keyword: "", guessed: true}
      - {value: 8, power: 1, keyword: "", guessed: false}
    items:
      - {id: white, name: White die, colour: White, paint: "#f4ead5", ink: "#1b1533", stand_in: [colour, sides]}
      - {id: red, name: Red die, colour: Red, paint: "#b52a2f", ink: "#fff8e6", stand_in: [colour, sides]}
      - {id: green, name: Green die, colour: Green, paint: "#6fcf8f", ink: "#1b1533", stand_in: [colour, sides]}
      - {id: blue, name: Blue die, colour: Blue, paint: "#2653b8", ink: "#fff8e6", stand_in: [sides]}

  resonance:
    kind: piece
    title: Resonance markers
    outline: "{{ form }}"
    thickness: 8
    color: "{{ paint }}"
    tags: [resonance]
    defaults: {count: 10}
    items:
      - {id: white, name: White resonance marker, colour: White, paint: "#f4ead5", form: circle, stand_in: [colour]}
      - {id: red, name: Red resonance marker, colour: Red, paint: "#dc3f3f", form: triangle, stand_in: [colour]}
      - {id: green, name: Green resonance marker, colour: Green, paint: "#6fcf8f", form: diamond, stand_in: [colour]}
      - {id: blue, name: Blue resonance marker, colour: Blue, paint: "#3f78e8", form: rectangle}

  wishes:
    kind: token
    title: Wishes
    face: markers/wish.svg
    back: markers/wish.svg
    size: [11, 11]
    thickness: 2
    color: "#1f5f96"
    tags: [wish]
    supply: endless
    items: [{id: wish, name: Wish}]

  fate:
    kind: token
    title: Fate markers
    face: markers/fate.svg
    back: markers/fate.svg
    outline: hexagon
    size: [22, 19.053]
    color: "#94622a"
    tooltip: "1 {{ words.vp }}"
    items: [{id: fate, name: Fate marker, count: 28}]

  first_marker:
    kind: token
    title: First-player marker
    face: first_marker
    back: first_marker
    outline: rounded
    size: [66, 22]
    thickness: 4
    color: "#94622a"
    tooltip: "{{ words.first_rule }}"
    items: [{id: first_marker, name: First player}]

  aids:
    kind: tile
    title: Player aids
    face: aid_turn
    back: aid_icons
    outline: rounded
    thickness: 2
    color: "#1b1533"
    tooltip: ""
    items: [{id: aid, name: Player aid, count: 4}]

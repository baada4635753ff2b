format: 1
name: Faction Draft
description: Each seat picks a faction and keeps two of five plans, with expansions and forty scenarios.
players: 2-4
include: [layouts.yaml]
table: {scale: 2.2, surface: cloth}

components:
  factions:
    kind: tile
    outline: rounded
    face: faction
    tooltip: "{{ text }}"
    defaults: {set: base}
    places: {camp: {at: [36, 8], kind: spread, area: [58, 44], gap: 3}}
    items:
      - {name: Foxes, sign: 🦊, paint: "#c8612b", troops: 6, text: Many and quick.}
      - {name: Owls, sign: 🦉, paint: "#6b55a3", troops: 3, text: Few and far-sighted.}
      - {name: Badgers, sign: 🦡, paint: "#59636e", troops: 4, text: Hard to dig out.}
      - {name: Hares, sign: 🐇, paint: "#4d8a45", troops: 5, text: Never where you left them.}
      - {name: Otters, sign: 🦦, paint: "#2d7fa8", troops: 4, text: At home in the river., set: river}
      - {name: Goats, sign: 🐐, paint: "#96722e", troops: 4, text: At home on the peaks., set: peaks}
  troops:
    kind: piece
    outline: circle
    size: [14, 14]
    thickness: 8
    color: "#f4ecd8"
    supply: endless
    items: [Troop]
  plans:
    name: "{{ deed }} the {{ land }}"
    face: plan
    back: back
    combine:
      deed: [{name: Scout, points: 1}, {name: Raid, points: 2}, {name: Settle, points: 3}, {name: Rule, points: 4}]
      land: &lands
        - {name: forest, sign: 🌲, set: base}
        - {name: meadow, sign: 🌼, set: base}
        - {name: marsh, sign: 🐸, set: base}
        - {name: heath, sign: 🌿, set: base}
        - {name: orchard, sign: 🍎, set: base}
        - {name: river, sign: 🌊, set: river}
        - {name: peaks, sign: 🗻, set: peaks}
  lands:
    kind: tile
    outline: hexagon
    face: land
    combine: {land: *lands}

places:
  map: {row: 5 + options.expansions | length, step: 96}
  deck: {at: [0, -110], face: down}
  home: {per: seat, at: [0, -70]}
  offer: {per: seat, kind: hand}

counters:
  supplies: {per: seat, at: [0, -130], min: 0}

setup:
  options:
    expansions: {values: [river, peaks], many: true}
    skill: {values: [veteran, newcomer], per: seat}
    scenario: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,
               21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40]

  formulas:
    is_used: "it.set == 'base' or it.set in options.expansions"

  steps:
    - {take: fill, from: lands, to: map, where: is_used}
    - {take: all, from: plans, to: deck, where: is_used}
    - {first_player: random}
    - each: seat
      in: turn_order | reverse
      do:
        - {choose: 1, from: factions, where: is_used, as: faction}
        - {take: 1, from: faction, to: seat.home, lock: true}
        - {take: faction.troops, from: troops, to: faction.camp}
        - {say: "{{ seat }} leads the {{ faction }}."}
        - set: seat.supplies
          be: "2 + options.scenario // 10 + (2 if options.skill[seat] == 'newcomer' else 0)"
    - {deal: 5, from: deck, to: seat.offer}

  buttons:
    keep_two:
      if: count(player.offer) > 2
      do:
        - choose: 2
          from: seat.offer
          who: where(seats, count(it.offer) > 2)
          as: kept
          say: The other plans go back under the deck.
          do:
            - {take: all, from: kept, to: seat.hand, sort: [-points, land]}
            - {take: all, from: seat.offer, to: deck, under: true}

  expect:
    - places.map.count == 5 + options.expansions | length
    - seats.all("it.pieces.factions.count == 1 and it.hand.count == 5")

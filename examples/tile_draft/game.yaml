format: 1
name: Tile Draft
description: Take all the tiles of one flower from a cart, plant them, and score the garden.
players: 2-4
include: [layouts.yaml]
table: {scale: 2.2, surface: cloth}

components:
  flowers:
    kind: token
    outline: rounded
    color: "{{ paint }}"
    face: flower
    back: flower
    defaults: {count: 25}
    items:
      - {name: Rose, sign: 🌹, paint: "#f6d3d0"}
      - {name: Sunflower, sign: 🌻, paint: "#7a4f22"}
      - {name: Tulip, sign: 🌷, paint: "#3f7d56"}
      - {name: Daisy, sign: 🌼, paint: "#35589a"}
  carts:
    kind: tile
    outline: circle
    face: cart
    count: 5
    places: {load: {grid: [2, 2], step: 29}}
  gardens:
    kind: board
    outline: rounded
    face: garden
    count: 4
    places: {beds: {grid: [4, 4], step: 30}}
  prizes:
    face: prize
    back: back
    fields: {rule: expression}
    items:
      - {name: Rose walk, text: 4 for each three roses in a line., rule: "4 * matches(beds, 'R R R') | length"}
      - {name: Corner posy, text: 3 for each tulip with daisies at a right angle., rule: "3 * matches(beds, 'T D / D .') | length"}
      - {name: Sun king, text: 6 for the most sunflowers; 2 for the second., rule: "majority(seat, count(top(it.plot).beds, id='sunflower'), [6, 2])"}
      - {name: Full bloom, text: 5 for all four flowers., rule: "5 if ids(beds) | unique | length == 4 else 0"}

places:
  sack: {at: [-330, 0], kind: bag}
  street: {at: [0, -50], row: players + 1, step: 100}
  middle: {at: [-100, 60], kind: spread, area: [230, 60]}
  show: {at: [130, 65], row: 2, step: 70}
  plot: {per: seat, at: [-60, -80]}
  basket: {per: seat, at: [80, -80], kind: spread, area: [120, 120]}

counters:
  round: {start: 1, min: 1, at: [-330, 70]}
  wilted: {per: seat, at: [80, -155], min: 0}

setup:
  formulas:
    beds: top(seat.plot).beds
    on_offer: pieces([middle, each(street, it.load)])

  steps:
    - {take: all, from: flowers, to: sack}
    - {take: fill, from: carts, to: street, lock: true}
    - {take: 2, from: prizes, to: show}
    - {deal: 1, from: gardens, to: seat.plot, lock: true}
    - {run: load_carts}
    - {first_player: random}

  routines:
    load_carts:
      - each: cart
        in: pieces(street)
        do: [{take: "min(free(cart.load) | length, count(sack))", from: sack, to: free(cart.load)}]

  buttons:
    take:
      on: on_offer
      show: [menu, hotkey]
      do:
        - {let: cart, be: "under(piece, component='carts') | first"}
        - {let: source, be: cart.load if cart else middle}
        - {take: all, from: source, where: it.id == piece.id, to: player.basket}
        - {if: cart, take: all, from: cart.load, to: middle}
    end_round:
      if: not on_offer
      at: [-100, 60]
      do:
        - each: seat
          in: seats
          do:
            - {set: seat.wilted, be: seat.wilted + count(seat.basket)}
            - {take: all, from: seat.basket, to: sack}
        - if: round < 3
          do: [{set: round, be: round + 1}, {run: load_carts}]
          else: [{score: final}]

  score:
    largest_bed: "groups(beds, 'id') | first | length"
    prizes: sum(show, it.rule)
    wilted: -seat.wilted
  winner: {ties: count(beds)}

  expect:
    - table.carts.all("it.above.flowers.count == 4")
    - seats.all("it.pieces.gardens.count == 1")

words:
  button_take: Take all of this flower

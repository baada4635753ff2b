places:
  # The two halves of the hexagon, each turned so that its long edge is on the seam.
  centre:
    spots: [{at: [0, -77.942], angle: 180}, {at: [0, 77.942]}]
    snap_tags: board
  # Twelve tiles, clockwise from the west corner: a left and a right one on each edge.
  corridor:
    ring: 6
    radius: 215.885
    start: -60
    snap_tags: tile
    spots:
      - {at: [-79.641, 0], angle: 180, hand: left}
      - {at: [79.641, 0], angle: 180, hand: right}
  corners: {ring: 6, radius: 366, start: -90, spots: [{at: [0, 0], angle: 180}], snap: false}
  stock: off_table
  fate_pool: {at: [487, 8], kind: spread, area: [120, 126]}
  # Where the pool lies in a game that the first release set up.
  former_pool: {at: [552.5, -92], kind: spread, area: [172, 84]}
  bank: {at: [-453, 42], kind: endless}
  leftovers: [-521, 42]
  discards: {at: [32, -347], snap_tags: card}

  # Each player's area lies in a corner of the table, 155.75 mm further out than the seat.
  area: {per: seat, at: ["{{ 155.75 if seat.number % 2 else -155.75 }}", -120], snap: false}
  # All that lies within its border is that player's.
  estate: {per: seat, relative_to: area, at: [0, -42], kind: spread, area: [372, 310]}
  # Far enough apart to be turned sideways. The nearer row is filled first.
  cards: {per: seat, relative_to: area, at: [0, -103.75], grid: [4, 2], step: [90.5, -90.5], snap_tags: card}
  die: {per: seat, relative_to: area, at: [-147.5, 29], snap: false}
  shard_pile: {per: seat, relative_to: area, at: [-147.5, 36], snap_tags: card}
  lead: {per: seat, relative_to: area, at: [-147.5, 96], snap: false}
  won_fate: {per: seat, relative_to: area, at: [-47, 11.5], kind: spread, area: [124, 42]}
  wishes: {per: seat, relative_to: area, at: [-84, 72], kind: spread, area: [50, 50]}
  markers: {per: seat, relative_to: area, at: [-19, 72], kind: spread, area: [69, 50]}
  liberated: {per: seat, relative_to: area, at: [101, 48.5], face: down, snap_tags: tile}
  aid: {per: seat, relative_to: area, at: ["{{ 121 if seat.number % 2 else -121 }}", -245], snap: false}

setup:
  options:
    boards: [random, beginner]
    ego: [random, beginner]
    opening: [standard, expert]

  steps:
    # The city: two boards, their own tiles anywhere of their hand, and wedges in the gaps.
    - {take: 2, from: boards, to: centre, lock: true, where: "options.boards == 'random' or it.beginner"}
    - take: 2
      from: exclusive_tiles
      where: it.board in ids(centre)
      to: corridor
      match: hand
      spots: random
      lock: true
    - {take: 10, from: wedges, to: corridor, match: hand, as: laid}

    # Twenty ego cards, two on each wedge.
    - {take: 4, from: ego, to: stock, where: "it.id == 'gear_of_will'"}
    - {take: 8, by: id, from: ego, to: stock, where: "options.ego == 'random' or it.beginner"}
    - {shuffle: stock}
    - each: wedge
      in: laid
      do:
        - {take: 1, from: stock, to: wedge, face: down}
        - {take: 1, from: stock, to: wedge, face: up}

    # The Start card and the common supplies.
    - {take: 1, from: start, to: corners, spots: random, face: {3: up, 4: down}, lock: true, as: marker}
    - {take: {3: 12, 4: 14}, from: shards, to: marker.beside}
    - {take: {3: 24, 4: 28}, from: fate, to: fate_pool}
    - {take: all, from: wishes, to: bank}

    - each: seat
      in: seats
      do:
        - {take: 1, from: dice, to: seat.die, match: colour, as: pawn}
        - {roll: pawn, if: "options.opening == 'standard'"}
        - {take: 10, from: resonance, to: seat.markers, match: colour}
        - {take: 2, by: id, copies: 1, order: listed, from: starting, to: seat.cards, as: kept}
        - {each: card, in: kept, do: [{take: 2, from: wishes, to: card.sockets}]}
        - {take: 6, from: wishes, to: seat.wishes}
        - {take: 1, from: aids, to: seat.aid}

    - {first_player: random}
    - {take: 1, from: first_marker, to: first_player.lead}
    - {say: opening_standard, if: "options.opening == 'standard'"}
    - {say: opening_expert, if: "options.opening == 'expert'"}
    - each: unscored
      in: pieces(centre)
      where: any(unscored.regions, it.timing == 'scoring' and 'scored' not in it)
      do: [{say: count_by_hand}]

  expect:
    - table.boards.kinds == 2
    - options.boards != 'beginner' or table.boards.all("it.beginner")
    - table.exclusive_tiles.count == 2 and table.wedges.count == 10
    - table.exclusive_tiles.all("it.board in table.boards.ids and it.above.count == 0")
    - places.corridor.where("it.component in ['wedges', 'exclusive_tiles'] and it.hand == 'left'").count == 6
    - table.ego.count == 20 and table.ego.kinds == 9
    - table.ego.where(id='gear_of_will').count == 4
    - options.ego != 'beginner' or table.ego.all("it.beginner or it.id == 'gear_of_will'")
    - table.wedges.all("it.above.ego.faces == ['down', 'up']")
    - "table.start.faces == [{3: 'up', 4: 'down'}[players]]"
    - "table.shards.count == {3: 12, 4: 14}[players]"
    - "table.fate.count == {3: 24, 4: 28}[players]"
    - seats.all("it.pieces.dice.values('colour') == [it.color]")
    - seats.all("it.pieces.resonance.where(colour=it.color).count == 10")
    - seats.all("it.pieces.starting.kinds == 2 and it.pieces.wishes.count == 10")
    - table.starting.all("it.face == 'up' and it.above.wishes.count == 2")
    - first_player in seats

places:
  middle: {at: [0, 0], snap: false}
  deck: {at: [-152, -48], face: down, snap_tags: card}
  display: {at: [43, -48], row: 4, step: 72, snap_tags: card}
  supply:
    kind: spread
    area: [92, 62]
    spots:
      - {at: [-252, -53], color: yellow}
      - {at: [-252, 53], color: blue}
      - {at: [252, -53], color: orange}
      - {at: [252, 53], color: purple}
  bank: {at: [0, 68], row: 5, step: 44, kind: endless}
  discard: {at: [372, 0], snap_tags: card}
  leftovers: [-372, 0]
  stock: off_table

  board: {per: seat, at: [0, -106], snap: false}
  aid: {per: seat, at: [-155, -88], snap: false}
  reserve:
    per: seat
    at: [142, -150]
    grid: [2, 2]
    step: [40, 46]
    snap_tags: coral
    fields: {color: [yellow, blue, orange, purple]}
  score: {per: seat, at: [156, -63], kind: spread, area: [104, 78]}
  # All that lies here is that player's, in the score area or not.
  estate: {per: seat, at: [0, -103], kind: spread, area: [450, 206]}

setup:
  options:
    rules: [summary, published]

  steps:
    - {take: all, from: points, to: bank, sort: value}
    - {take: all, from: cards, to: stock}
    - {shuffle: stock}
    - {deal: 2, from: stock}
    - {deal: 1, from: player_aids, to: seat.aid, where: "it.id == options.rules"}
    - if: "options.rules == 'summary'"
      do:
        - {take: 1, from: main_board, to: middle, lock: true}
        - {take: all, from: stock, to: deck, face: down}
        - {deal: 1, from: player_boards, to: seat.board, lock: true}
        - {deal: all, by: color, copies: 3, from: coral, to: seat.reserve, order: listed}
        - {take: all, by: color, from: coral, to: supply, match: color}
        - {first_player: random}
      else:
        - {take: all, from: stock, to: deck, face: up}
        # As many boards as players, one of them the starfish.
        - {take: 1, from: player_boards, to: stock, where: "it.id == 'starfish'"}
        - {take: players - 1, from: player_boards, to: stock}
        - {shuffle: stock}
        - take: all
          by: color
          copies: {2: 18, 3: 24, 4: 28}
          from: coral
          to: supply
          match: color
        - each: seat
          in: seats
          do:
            - {take: 1, from: stock, to: seat.board, lock: true, as: reef}
            - take: all
              by: color
              copies: 1
              from: supply
              to: "spots(reef.spaces, central=true)"
              spots: random
            - {take: 3, from: points, to: seat.score, where: "it.value == 1"}
        - {first_player: {has: starfish}}
    - {run: refill}

  expect:
    - table.cards.count == 60 and table.cards.kinds == 60
    - table.points.count == (3 * players if options.rules == 'published' else 0)
    - seats.all("it.board.player_boards.count == 1 and it.hand.cards.count == 2")
    - places.display.faces == ['up'] * (4 if options.rules == 'summary' else 3)
    - places.deck.count == 60 - 2 * players - places.display.count
    - places.deck.all("it.face == ('down' if options.rules == 'summary' else 'up')")
    - table.main_board.count == (1 if options.rules == 'summary' else 0)
    - >-
      options.rules != 'summary' or
      seats.all("it.reserve.count == 12 and it.reserve.kinds == 4 and it.pieces.coral.count == 12")
    - options.rules != 'summary' or places.supply.count == 4 * (28 - 3 * players)
    - >-
      options.rules != 'published' or
      table.player_boards.all("it.above.coral.count == 4 and it.above.coral.kinds == 4")
    - >-
      options.rules != 'published' or
      places.supply.count == 4 * ({2: 18, 3: 24, 4: 28}[players] - players)
    - options.rules != 'published' or first_player.board.player_boards.ids == ['starfish']

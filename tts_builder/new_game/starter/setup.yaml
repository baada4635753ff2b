# `tts-builder simulate --players 2 --picture table.png` shows the result without starting the game.

# Millimetres from the table's centre: x to the right, y down.
places:
  deck: {at: [-180, 0], face: down}
  road: {row: 3, step: 75}
  discards: {at: [180, 0]}
  bank: {at: [300, 0], kind: endless}
  # Each seat has its own, measured from the table's edge as that player sees it.
  played: {per: seat, at: [0, -125]}
  score: {per: seat, at: [0, -48], kind: spread, area: [190, 26]}

setup:
  steps:
    - {take: all, from: cards, to: deck}   # in a random order
    - {let: hand_size, be: "min(3, count(deck) // players)"}   # fewer, while the deck is small
    - {deal: hand_size, from: deck}
    - {run: refill}
    - {take: all, from: stars, to: bank}
    - {deal: 1, from: stars, to: seat.score}
    - {first_player: random}

  # Buttons for use during play.
  buttons:
    refill:
      - {take: "min(free(road) | length, count(deck))", from: deck, to: road}
    take:
      on: road   # shown on each card that lies there
      do:
        - {take: 1, from: piece, to: player.hand}
        - {run: refill}

  # The rows of the score sheet, each worked out for a seat.
  score:
    stars: count(seat.score)

  # `check` runs the setup for every player count, and proves these lines of the table it leaves.
  expect:
    - table.stars.count == players
    - leftovers.cards.count == 0

words:
  button_refill: Refill the road

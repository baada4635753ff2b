# A small, whole game for you to take apart. After any change, `tts-builder check` finds the
# mistakes and `tts-builder install` puts the game into Tabletop Simulator.
format: 1
name: My Game
description: A quick game of bluff on the open road. Play a card, outrun the others, collect stars.
players: 2-4

include:
  - layouts.yaml   # how the pieces look
  - setup.yaml     # where they go when you press "Set up"

table: {scale: 2.4, surface: table}   # pieces are 2.4 times life size

notebook:
  rules: {title: Rules, file: rules.txt}

components:
  cards:
    kind: card
    title: Cards
    # One card a row: open it in any spreadsheet. Every column is a field that layouts can show.
    data: cards.csv
    defaults: {miles: "", art: "", text: "", flavor: ""}   # for cells or columns that are missing
    face: card        # a layout, or an image file
    back: card_back
    tooltip: "{{ text }}"

  stars:
    kind: token       # or tile, board, die, standee, piece, model...
    title: Stars
    face: star_token
    back: star_token
    outline: circle
    color: "#e3b04b"
    supply: endless
    items:            # a short list needs no table
      - {name: Star}

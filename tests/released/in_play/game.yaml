format: 1
name: Fair
players: 2
teams: {sun: [White], moon: [Red]}
table: {size: [1400, 900], sky: forest}
colors: {ink: "#231d2e", paper: "lighten(gold, 80%)"}
icon_sets: [mdi]
preflight: {min_size: 7pt}
words: {fair: Fair}
layouts:
  ware: {extends: card.svg, elements: {name: {color: ink}}}
  plain: {background: paper, layers: [{text: "{{ name }}", arc: top, box: {inset: 5}}]}
components:
  wares:
    face: ware
    fields: {bonus: expression}
    items:
      - {name: Salt, count: 4, price: 1}
      - {name: Silk, count: 4, price: 3, bonus: "count(seat.stall, id='salt')"}
  sky: {kind: tile, face: plain, states: all, script: sky.lua, items: [Day, Night]}
places:
  deck: {at: [-150, 0], face: down}
  clock: [150, 0]
  stall: {per: seat, at: [0, -120], kind: spread, area: [300, 100], seen_by: team}
counters:
  coins: {per: seat, at: [-220, -120], start: 5, min: 0}
zones:
  middle: {at: [0, 0], size: [100, 100]}
texts:
  title: {text: "{{ words.fair }}", at: [0, 0], font_size: 90}
setup:
  options:
    extras: {values: [coast, hills], many: true}
    skill: {values: [veteran, newcomer], per: seat}
  formulas:
    worth: sum(seat.stall, it.price)
  routines:
    pay: [{set: player.coins, be: player.coins - price}]
  steps:
    - {take: all, from: wares, order: listed, to: deck}
    - {take: 1, from: sky, to: clock}
  buttons:
    buy:
      anonymous: true
      show: [panel, hotkey]
      do:
        - {choose: 2, min: 1, from: deck, as: picked}
        - {run: pay, with: {price: "sum(picked, it.price)"}}
        - {take: all, from: picked, to: player.stall}
        - {switch: clock}
  score:
    wares: {points: worth, reveal: true}
    bonus: sum(seat.stall, it.bonus)
  winner: {ties: seat.coins}

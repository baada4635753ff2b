format: 1
name: Printed
rulebook:
  pages: {rules: {title: Rules, file: rules.md}}
  cover: plain
  color: navy
  components: true
  setup: false
  on_table: true
  at: [-400, 0]
layouts:
  plain: {size: [60, 90], layers: [{text: "{{ name }}", align: center, valign: middle}]}
components:
  units: {face: plain, items: [{name: Scout, text: Draw a card.}]}
  map: {kind: board, face: plain, size: [260, 390], seams: {x: [], y: [130, 260]}}

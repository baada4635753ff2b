# table.json and objects/ are the mod as it was. A build changes only what this file changes.
#
# To draw over a deck's faces, add a layout and name it:
#   face: {image: "{{ image }}", overlay: my_layout}
# To deal pieces at a click, add `places` and `setup`.
format: 1
name: Parts
save: table.json
table: {scale: 0.874286}

components:
  fate:
    kind: die
    tooltip: "{{ text }}"
    fields: {text: text}
    items:
      - {id: fate, name: Fate}

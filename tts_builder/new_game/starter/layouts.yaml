# Layers are drawn from first to last. A box is [left, top, width, height] in millimetres, and
# "{{ name }}" stands for that column of the card's row.

styles:
  default: {font: serif, color: "#1d2440"}
  title: {font: display, bold: true, color: "#fbf1dc", align: center, valign: middle}

icons:
  star: art/star.svg   # {star} in any text draws it

layouts:
  card:
    size: [63.5, 88.9]
    background: "#1d2440"
    layers:
      - {rect: {inset: 3}, radius: 2.5, fill: ["#fdf6e6", "#f0dfba"]}

      # The picture, over a sky that shows on cards that have none yet.
      - box: [3, 3, 57.5, 48]
        radius: [2.5, 2.5, 0, 0]
        clip: box
        fill: ["#27356b", "#7d6aa8", "#f3b58a"]
        group:
          - {image: star, box: {center: [50%, 48%], size: 18}, if: not art}
          - {image: "{{ art }}", fit: cover, art: true}

      - {rect: {inset: 3}, radius: 2.5, stroke: "#e3b04b", stroke_width: 0.5}

      # The name, on a ribbon.
      - polygon: [[5.5, 51], [9, 46.5], [54.5, 46.5], [58, 51], [54.5, 55.5], [9, 55.5]]
        fill: "#1d2440"
        stroke: "#e3b04b"
        stroke_width: 0.4
      - {text: "{{ name }}", box: [9.5, 47, 44.5, 8], style: title, size: 13pt, min_size: 6pt}

      # The number goes top left, where it shows in a fanned hand.
      - if: miles != ""
        box: [5, 5, 12, 12]
        group:
          - {ellipse: full, fill: "#1d2440", stroke: "#e3b04b", stroke_width: 0.5}
          - {text: "{{ miles }}", box: {inset: 1.5}, style: title, font: serif, size: 20pt, min_size: 7pt}

      # A column sets one thing under another. Text that is too long shrinks, down to min_size.
      - box: [7, 57, 49.5, 26.5]
        gap: 1.8
        align: center
        valign: middle
        column:
          - {text: "{{ text }}", size: 9pt, min_size: 6pt, align: center}
          - {rect: [12, 0.25], fill: "#b9852b", if: text and flavor}
          - {text: "{{ flavor }}", size: 7pt, min_size: 6pt, italic: true, color: "#4d4660", align: center}

  card_back:
    size: [63.5, 88.9]
    background: "#1d2440"
    layers:
      - {rect: {inset: 3}, radius: 2.5, fill: {radial: ["#46589c", "#222b55"], radius: 0.7}}
      - {rect: {inset: 3}, radius: 2.5, stroke: "#e3b04b", stroke_width: 0.5}
      - {rect: {inset: 4.6}, radius: 1.4, stroke: "#e3b04b", stroke_width: 0.2}
      - {image: art/compass.svg, box: {center: [50%, 50%], size: 50}}
      - {image: star, box: [7, 7, 4, 4], repeat: 4, columns: 2, step: [45.5, 70.9]}

  star_token:
    size: [24, 24]
    background: "#1d2440"
    layers:
      - {ellipse: {inset: 1.4}, fill: {radial: ["#46589c", "#222b55"]}, stroke: "#e3b04b", stroke_width: 0.7}
      - {image: star, box: {inset: 4.5}}

  # The whole table. Its centre is 0, 0 in setup.yaml, and (465, 275) here.
  table:
    size: [930, 550]
    background: {radial: ["#2f6468", "#142f3a"], radius: 0.7}
    layers:
      - {rect: {inset: 12}, radius: 10, stroke: "#e3b04b88", stroke_width: 1.2}
      - {image: art/compass.svg, box: {center: [50%, 50%], size: 400}, opacity: 0.13}
      - {rect: {center: [50%, 50%], size: [460, 122]}, radius: 12, fill: "#0e222c99", stroke: "#e3b04b88", stroke_width: 0.8}
      # Outlines for the deck, the road, the discards, and each seat's played card.
      - repeat: "[[-180, 0], [-75, 0], [0, 0], [75, 0], [180, 0], [-233, -150], [233, -150], [-233, 150], [233, 150]]"
        rect: {center: ["{{ 465 + it[0] }}", "{{ 275 + it[1] }}"], size: [69, 94]}
        radius: 5
        stroke: "#fbf1dc66"
        stroke_width: 0.8

styles:
  default: {font: rounded, color: "#22303c", bold: true, align: center, valign: middle}

layouts:
  sea: {size: [880, 520], background: ["#2b6485", "#1d4966"]}
  hex:
    size: [80, 92.376]
    background: "#e8d9ae"
    layers:
      - with: &terrains
          tones: {Forest: "#4f9a60", Pasture: "#a5cd6a", Field: "#efc94c", Hill: "#d67f52", Mountain: "#9ca6b4", Desert: "#dcc48c"}
          signs: {Forest: ♣, Pasture: ✿, Field: ☀, Hill: ◼, Mountain: ▲, Desert: ≈}
        box: {inset: 2.5}
        clip: hexagon
        fill: "{{ tones[name] }}"
        group:
          - {text: "{{ signs[name] }}", box: [0, 11, 100%, 18], size: 15, color: white, stroke: "#0009", stroke_width: 0.5}
          - {text: "{{ name }}", box: [0, 61, 100%, 9], size: 6.5}
  number:
    size: [27, 27]
    background: "#fbf5e4"
    layers:
      - {text: "{{ letter }}", box: [0, 2, 27, 4], size: 3}
      - {text: "{{ value }}", box: [0, 7, 27, 12], size: 14, color: "{{ '#c0271d' if red else '#22303c' }}"}
      - row: [{ellipse: [1.6, 1.6], fill: "#22303c", repeat: "6 - abs(7 - value)"}]
        box: [0, 20.5, 27, 2]
        gap: 0.7
        align: center
  harbour:
    size: [36, 32]
    background: "#fbf5e4"
    layers:
      - {text: "{{ rate }} for 1", box: [1, 3, 34, 10], size: 9}
      - {text: "{{ name }}", box: [1, 14, 34, 9], size: 7}
      - {rect: [0, 26, 36, 6], fill: "#8a6238"}
  good:
    size: [56, 82]
    background: "#fbf5e4"
    layers:
      - with: *terrains
        box: [4, 4, 48, 56]
        radius: 2
        fill: "{{ tones[terrain] }}"
        group: [{text: "{{ signs[terrain] }}", size: 28, color: white, stroke: "#0009", stroke_width: 0.9}]
      - {text: "{{ name }}", box: [4, 62, 48, 16], size: 10}
  venture:
    size: [56, 82]
    background: "#fbf5e4"
    layers:
      - {rect: {inset: 4}, radius: 2, stroke: "#8a6238", stroke_width: 0.8}
      - {text: "{{ name }}", box: {inset: 6}, size: 9}
  back:
    size: [56, 82]
    background: "#8a6238"
    layers:
      - {rect: {inset: 4}, radius: 2, stroke: "#fbf5e4", stroke_width: 0.8}
      - {text: Hex Island, box: {inset: 9}, size: 11, color: "#fbf5e4"}
  bandit:
    size: [30, 45]
    background: "#fbf5e4"
    layers:
      - {path: "M3 45 Q4 22 9 19 Q6 4 15 3 Q24 4 21 19 Q26 22 27 45 Z", fill: "#22303c"}
      - {ellipse: [11, 11, 2.6, 2], fill: "#efc94c", repeat: 2, step: [5.4, 0]}

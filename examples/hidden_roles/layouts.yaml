styles:
  default: {font: serif, color: "#f4ecd8", align: center, valign: middle}

layouts:
  cloth: {size: [880, 520], background: ["#2b3a4a", "#1a2430"]}
  role:
    size: [63, 88]
    background: "{{ '#5c1f28' if is_wolf else '#27493f' }}"
    layers:
      - {rect: {inset: 3}, radius: 2, stroke: "#d8b970", stroke_width: 0.6}
      - {text: "{{ name }}", box: [5, 7, 53, 12], size: 8, bold: true}
      - {text: "{{ sign }}", box: [5, 21, 53, 36], size: 24}
      - {text: "{{ text }}", box: [7, 60, 49, 21], size: 4}
  back:
    size: [63, 88]
    background: "#1d2550"
    layers:
      - {rect: {inset: 4}, radius: 2, stroke: "#d8b970", stroke_width: 0.8}
      - {text: "?", size: 34, bold: true, color: "#d8b970"}
  sky:
    size: [90, 90]
    background: "{{ tone }}"
    layers:
      - {ellipse: {inset: 4}, stroke: "#d8b970", stroke_width: 0.8}
      - {text: "{{ sign }}", box: [20, 14, 50, 42], size: 28}
      - {text: "{{ name }}", box: [20, 58, 50, 14], size: 9, bold: true}

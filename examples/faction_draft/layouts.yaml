styles:
  default: {font: serif, color: "#2b2723", align: center, valign: middle}

layouts:
  cloth: {size: [880, 520], background: ["#3d4a38", "#283124"]}
  faction:
    size: [150, 80]
    background: "{{ paint }}"
    layers:
      - {text: "{{ name }}", box: [8, 5, 134, 14], size: 10, bold: true, color: white}
      - {ellipse: [20, 22, 38, 38], fill: "#f4ecd8"}
      - {text: "{{ sign }}", box: [20, 22, 38, 38], size: 20}
      - {text: "{{ text }}", box: [5, 63, 68, 11], size: 4.5, color: white}
      - {rect: [79, 23, 64, 50], radius: 4, fill: "#0004"}
  plan:
    size: [63, 88]
    background: "#f4ecd8"
    layers:
      - {rect: {inset: 3}, radius: 2, stroke: "#96722e", stroke_width: 0.6}
      - {text: "{{ points }}", box: [5, 5, 12, 13], size: 10, bold: true}
      - {text: "{{ sign }}", box: [5, 22, 53, 34], size: 22}
      - {text: "{{ name }}", box: [5, 62, 53, 18], size: 6, bold: true}
  back:
    size: [63, 88]
    background: "#6e3b2a"
    layers:
      - {rect: {inset: 4}, radius: 2, stroke: "#f4ecd8", stroke_width: 0.8}
      - {text: Plan, size: 11, bold: true, color: "#f4ecd8"}
  land:
    size: [92, 79.674]
    background: "#dfd3a8"
    layers:
      - {text: "{{ sign }}", box: [21, 12, 50, 38], size: 24}
      - {text: "{{ land }}", box: [21, 54, 50, 12], size: 7, bold: true, case: upper}

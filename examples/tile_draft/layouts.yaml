styles:
  default: {font: serif, color: "#2b2723", align: center, valign: middle}

layouts:
  cloth: {size: [880, 520], background: ["#47574a", "#2f3b33"]}
  flower:
    size: [26, 26]
    background: "{{ paint }}"
    layers: [{text: "{{ sign }}", size: 15}]
  cart:
    size: [92, 92]
    background: "#b98d55"
    layers: [{ellipse: {inset: 3}, stroke: "#6e4a22", stroke_width: 1.5}]
  garden:
    size: [132, 132]
    background: "#7fa35b"
    layers:
      - {repeat: 16, columns: 4, step: [30, 30], rect: [7, 7, 28, 28], radius: 3, fill: "#5b4128"}
  prize:
    size: [63, 88]
    background: "#f8f2e4"
    layers:
      - {rect: {inset: 3}, radius: 2, stroke: "#b98d55", stroke_width: 0.6}
      - {text: "{{ name }}", box: [5, 7, 53, 12], size: 7, bold: true}
      - {text: 🏆, box: [5, 22, 53, 28], size: 18}
      - {text: "{{ text }}", box: [7, 54, 49, 26], size: 5}
  back:
    size: [63, 88]
    background: "#3f7d56"
    layers: [{text: Prize, size: 11, bold: true, color: "#f8f2e4"}]

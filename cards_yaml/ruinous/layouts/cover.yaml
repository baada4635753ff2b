layouts:
  cover:
    size: [148, 210]
    background: ["#140f2e", "#1b1533"]
    layers:
      - {use: scene, box: [-8, 61, 164, 124.4], with: {picture: cards/start_gate.svg, sky: dusk, light: 0.5}}
      - {rect: [0, 60, 148, 22], fill: ["#171130", "#17113000"]}
      - {rect: [0, 176, 148, 34], fill: ["#1b153300", "#1b1533 27%", "#1b1533"]}
      - {rect: {inset: 6}, fill: none, stroke: "#e2b857", stroke_width: 0.5}
      - {text: "{{ words.title }}", box: [12, 18, 124, 26], style: gilt, size: 58pt, letter_spacing: 0.8}
      - {image: frames/rule.svg, box: [34, 45, 80, 5]}
      - {text: "{{ words.tagline }}", box: [12, 52, 124, 9], color: "#f4ead5", size: 13pt, style: aside}
      - {if: not is_box, text: "{{ words.rulebook_title }}", box: [12, 186, 124, 11], style: gilt, size: 22pt}
      - {text: "{{ words.unofficial }}", box: [12, 196, 124, 6], style: note, size: 8pt}

layouts:
  # The outer 68 mm of a region's triangle.
  region:
    size: [180, 68]
    layers:
      - {polygon: [[39.26, 0], [140.74, 0], [180, 68], [0, 68]], fill: ["{{ hue }}", "{{ hue }} 25%", "#1b1533"]}
      - {text: "{{ region.name }}", box: [40, 2, 100, 11], style: title, size: 23pt, wrap: false, keywords: false}
      - {polygon: [[36, 14.5], [144, 14.5], [161.6, 45], [18.4, 45]], fill: "#f4ead5", stroke: "#e2b857", stroke_width: 0.8}
      - {polygon: [[36.9, 16], [143.1, 16], [159, 43.5], [21, 43.5]], fill: none, stroke: "#cfb27a", stroke_width: 0.3}
      - box: [35, 16.5, 110, 26.5]
        gap: 0.6
        align: center
        valign: middle
        column:
          - {text: "{{ words[region.timing] }}", style: label, size: 14pt}
          - {text: "{{ region.text }}", style: rules, size: 18pt, weight: 500}
      - {rect: {center: [90, 56.615], size: ["{{ 23 * region.slots | length - 23 }}", 0.8]}, fill: "#e2b857"}
      - repeat: region.slots
        box: {center: ["{{ 90 + 23 * (index - (region.slots | length - 1) / 2) }}", 56.615], size: 19}
        group:
          - {image: frames/socket.svg}
          - {text: "{{ it }}", box: [2, 3, 15, 10], style: title, font: serif, size: 25pt, line_height: 1}
          - {text: "{{ words.vp }}", box: [2, 12.4, 15, 3.8], style: gilt, size: 9pt}
      - {image: resonance, tint: "#e2b857", opacity: 0.7, box: [17, 52.1, 9, 9], repeat: 2, step: [137, 0]}

  board:
    size: [360, 155.885]
    background: "#1b1533"
    layers:
      - {use: scene, box: [78.5, 0, 203, 88], with: {picture: "boards/{{ id }}.svg", light: 0.5}}
      - use: region
        repeat: regions
        as: region
        with: {turn: "{{ 60 * region_index - 60 }}"}
        box: {center: ["{{ 180 - 121.885 * sin(turn) }}", "{{ 121.885 * cos(turn) }}"], size: [180, 68]}
        rotate: "{{ turn }}"
      # Gold between the regions, round the picture and along the edges.
      - path: M78.52 0 L129.26 87.885 H230.74 L281.48 0 M129.26 87.885 L90 155.885 M230.74 87.885 L270 155.885
        stroke: "#e2b857"
        stroke_width: 1.4
      - {line: [[0, 0], [90, 155.885], [270, 155.885], [360, 0], [0, 0]], stroke: "#e2b857", stroke_width: 1.4}
      # Two boards make one sun.
      - {image: frames/sun.svg, box: {center: [180, 0], size: 28}}
      - {polygon: [[139, 79], [221, 79], [226, 87.885], [134, 87.885]], fill: "#1b1533", stroke: "#e2b857", stroke_width: 0.6}
      - {text: "{{ name }}", box: [140, 79.5, 80, 7.5], style: gilt, size: 15pt, wrap: false, keywords: false}
      - {use: stand_in_mark, box: [228, 2.5, 48, 4.6], with: {mark_size: 7.5pt}}

  # Right tiles mirror left ones: their upright edge is at the right.
  exclusive_tile:
    size: [159.282, 120]
    background: "#1b1533"
    layers:
      - use: scene
        box: ["{{ 0 if hand == 'left' else 29.782 }}", 0, 129.5, 70]
        with: {picture: "tiles/{{ id }}.svg", light: "{{ 0.4 if hand == 'left' else 0.6 }}"}
      - flip: "{{ 'horizontal' if hand == 'right' else '' }}"
        group:
          - {rect: [0, 68, 159.282, 52], fill: ["{{ hue }}", "{{ hue }} 30%", "#1b1533"]}
          - {polygon: [[6, 83], [131, 83], [148.3, 113], [6, 113]], fill: "#f4ead5", stroke: "#e2b857", stroke_width: 0.8}
          - {polygon: [[7.5, 84.5], [130.1, 84.5], [145.7, 111.5], [7.5, 111.5]], fill: none, stroke: "#cfb27a", stroke_width: 0.3}
          - {line: [[0, 68], [130, 68]], stroke: "#e2b857", stroke_width: 1.2}
          - {polygon: [[0, 0], [90, 0], [159.282, 120], [0, 120]], fill: none, stroke: "#e2b857", stroke_width: 2.4}
      - box: ["{{ 9 if hand == 'left' else 28.282 }}", 68, 122, 52]
        group:
          - {text: "{{ name }}", box: [0, 2, 122, 11.5], style: title, size: 25pt, wrap: false, keywords: false}
          - box: [1, 17, 120, 26]
            gap: 0.6
            align: center
            valign: middle
            column:
              - {text: "{{ words.stop_here }}", style: label, size: 14pt}
              - {text: "{{ text }}", style: rules, size: 18pt, weight: 500}
          - {text: "{@boards/{{ board }}}", box: [0, 45.2, 70, 4.6], style: gilt, size: 10pt, align: left}
          - {use: stand_in_mark, box: [72, 45.2, 50, 4.6], with: {mark_size: 7.5pt}}

  wedge:
    size: [159.282, 120]
    background: "#1b1533"
    layers:
      - {image: tiles/corridor.svg, fit: stretch, flip: "{{ 'horizontal' if hand == 'right' else '' }}", art: true}
      # Under the cards: what is seen once they are gone.
      - box: {center: ["{{ 42 if hand == 'left' else 117.282 }}", 57], size: [67, 92.4]}
        fill: ["#35286b", "#1b1533"]
        stroke: "#e2b857"
        stroke_width: 0.7
        radius: 4.5
        group:
          - {text: "{{ words.wedge }}", box: [5, 5, 57, 17], style: title, size: 19pt, keywords: false}
          - {image: frames/rule.svg, box: [11.5, 23, 44, 3]}
          - {use: vp_seal, box: {center: [50%, 44], size: 30}, with: {vp: 1}}
          - {text: "{{ words.wedge_rule }}", box: [5, 62, 57, 25], style: rules, color: "#f4ead5", size: 13pt, keywords: false}
      # Where dice stand. The arrows point clockwise.
      - box: {center: ["{{ 102.5 if hand == 'left' else 56.782 }}", 81], size: 45}
        group:
          - {ellipse: full, fill: "#2a2150", stroke: "#1b1533", stroke_width: 1}
          - {image: frames/rosette.svg}
          - {image: move, tint: "#e2b857", flip: horizontal, box: {inset: 16}}

  liberated_wedge:
    size: [159.282, 120]
    background: ["#46287d", "#a04278 60%", "#f8bc72 92%"]
    layers:
      - flip: "{{ 'horizontal' if hand == 'left' else '' }}"
        group:
          - {image: frames/skyline.svg, tint: "#46287d", box: [0, 88, 160, 32], art: true}
          - {polygon: [[4, 4], [87.7, 4], [152.4, 116], [4, 116]], fill: none, stroke: "#fbf0d0", stroke_width: 0.8}
      - box: ["{{ 57.282 if hand == 'left' else 12 }}", 8, 90, 86]
        group:
          - {image: frames/rosette.svg, box: {center: [50%, 34], size: 45}, tint: "#fbf0d0"}
          - {use: vp_seal, box: {center: [50%, 34], size: 30}, with: {vp: 1}}
          - {text: "{{ words.liberated }}", box: [0, 60, 90, 16], style: title, size: 32pt}

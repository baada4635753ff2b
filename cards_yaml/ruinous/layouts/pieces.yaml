layouts:
  die_side:
    size: [24, 24]
    background: "{{ paint }}"
    layers:
      - {rect: {inset: 1.8}, radius: 3, fill: none, stroke: "{{ ink }}", stroke_width: 0.35, opacity: 0.55}
      - text: "{{ value }}"
        box: ["{{ 2.6 if keyword else 7 }}", "{{ 2.2 if power else 4.5 }}", 10, 15]
        color: "{{ ink }}"
        size: 40pt
        weight: 800
        line_height: 1
      - {image: "{{ keyword }}", tint: "{{ ink }}", box: [12.8, "{{ 5.7 if power else 8 }}", 8, 8]}
      - {ellipse: {center: ["{{ 12 + 5 * (index - (power - 1) / 2) }}", 18.4], size: 3.8}, fill: "{{ ink }}", repeat: power}
      # The stand-in mark, without its word.
      - {ellipse: {center: [19.6, 4.4], size: 1.1}, fill: none, stroke: "{{ ink }}", stroke_width: 0.2, if: guessed}

  first_marker:
    size: [66, 22]
    background: ["#f6dc94", "#e2b857 55%", "#c9973f"]
    layers:
      - {rect: {inset: 1.6}, radius: 2, fill: none, stroke: "#1b1533", stroke_width: 0.4}
      - {ellipse: {center: [12, 11], size: 15}, fill: "#1b1533"}
      - {image: frames/sun.svg, box: {center: [12, 11], size: 14}}
      - {text: "{{ name }}", box: [21, 4, 41, 14], style: label, color: "#1b1533", size: 16pt, line_height: 1}

  aid:
    size: [127, 89]
    background: "#1b1533"
    layers:
      - {rect: {inset: 3}, radius: 1.5, fill: ["#54308f", "#1b1533 16%"], stroke: "#e2b857", stroke_width: 0.4}
      - {image: frames/rule.svg, box: [7, 7.4, 32, 2], repeat: 2, step: [81, 0]}

  aid_turn:
    extends: aid
    layers:
      - {text: "{{ words.aid_turn }}", box: [41, 4.4, 45, 8], style: title, size: 16pt}
      - {rect: [4.5, 13.5, 118, 63], fill: "#f4ead5"}
      - repeat: "['action', 'move', 'gain', 'resonate']"
        step: [0, 15.75]
        box: [4.5, 13.5, 118, 15.75]
        group:
          - {rect: full, fill: "#e6d7b8", if: index % 2}
          - {image: frames/vp_seal.svg, box: [1.5, 3.4, 9, 9]}
          - {text: "{{ index + 1 }}", box: [1.5, 3.4, 9, 9], style: title, font: serif, size: 12pt}
          - {text: "{{ words['aid_' ~ it] }}", box: [11.5, 2, 23, 11.75], style: label, size: 11.5pt, align: left}
          - {text: "{{ words['aid_' ~ it ~ '_rule'] }}", box: [35.5, 0.8, 80.5, 14.15], style: rules, size: 10pt, align: left}
      - {text: "{{ words.aid_end }}", box: [7, 77.5, 113, 7.5], color: "#f4ead5", size: 10.5pt}

  aid_icons:
    extends: aid
    layers:
      - {text: "{{ words.aid_icons }}", box: [41, 4.4, 45, 8], style: title, size: 16pt}
      - {rect: [4.5, 13.5, 118, 71], fill: "#f4ead5"}
      - repeat: >-
          ['wish', 'fate', 'shard', 'wedge', 'ley_line', 'power',
           'attack', 'slip', 'reverse', 'shift', 'exhaust', 'ready']
        step: [59, 11.83]
        columns: 2
        box: [4.5, 13.5, 59, 11.83]
        group:
          - {rect: full, fill: "#e6d7b8", if: index // 2 % 2}
          - {image: "{{ it }}", box: [2.2, 2.4, 7, 7]}
          - {text: "{{ words['key_' ~ it] }}", box: [11.2, 0.6, 46.8, 10.6], style: rules, size: 9pt, align: left, keywords: false}

# The cloth marks the places of setup.yaml, which measures from the centre: (698.5, 412.75) here.
layouts:
  dish:
    layers:
      - {rect: full, radius: 6, fill: "#0a1c29", stroke: "#a8894e", stroke_width: 0.7}
      - {text: "{{ label }}", box: [2, "{{ parent.height - 14 }}", "{{ parent.width - 4 }}", 11], style: gilt, size: 21pt}

  tray:
    layers:
      - {rect: full, radius: 4, fill: "#0a1c29", stroke: "#a8894e", stroke_width: 0.6}
      - {text: "{{ label }}", box: [2, "{{ parent.height - 10.5 }}", "{{ parent.width - 4 }}", 9], style: gilt, size: 17pt}

  # What a pile covers once it is there.
  bed:
    layers:
      - {rect: full, radius: 4.5, fill: "#0a1c29", stroke: "#a8894e", stroke_width: 0.6}
      - {image: "{{ icon }}", tint: "#2f6470", box: {center: [50%, 42%], size: 30}}
      - {text: "{{ label }}", box: [3, "{{ parent.height - 24 }}", "{{ parent.width - 6 }}", 20], style: gilt, size: 17pt, keywords: false}

  # The place "area" is at (185, 196) here.
  player_area:
    size: [370, 308]
    layers:
      - {rect: full, radius: 7, fill: "#11303f", stroke: "{{ paint }}", stroke_width: 1.6}
      - repeat: 8
        columns: 4
        step: [90.5, 90.5]
        box: {center: [49.25, 47], size: [65, 87]}
        stroke: "#2f6470"
        stroke_width: 0.7
        radius: 4.5
        group: [{image: frames/rosette.svg, tint: "#2f6470", box: {center: [50%, 50%], size: 45}}]
      - {use: bed, box: [4.5, 186, 66, 92], with: {icon: shard, label: "{{ words.area_shards }}"}}
      - {rect: [4.5, 281, 66, 22], radius: 3, fill: none, stroke: "#2f6470", stroke_width: 0.7}
      - {image: frames/sun.svg, tint: "#2f6470", box: {center: [37.5, 292], size: 16}}
      - {use: tray, box: [73.5, 184.5, 129, 53.5], with: {label: "{{ words.area_fate }}"}}
      - {use: tray, box: [73.5, 240.5, 54.5, 64], with: {label: "{{ words.area_wishes }}"}}
      - {use: tray, box: [130, 240.5, 72.5, 64], with: {label: "{{ words.area_markers }}"}}
      - {use: bed, box: [205.5, 184.5, 161, 120], with: {icon: wedge, label: "{{ words.area_wedges }}"}}

  table:
    size: [1397, 825.5]
    background: ["#0d2433", "#174a5a", "#0d2433"]
    layers:
      - {rect: {inset: 5}, fill: none, stroke: "#a8894e", stroke_width: 1.2}
      # An astrolabe, on which the city stands.
      - {ellipse: {center: [50%, 50%], size: 790}, fill: "#0f2b3a", stroke: "#a8894e", stroke_width: 1.4}
      - {ellipse: {center: [50%, 50%], size: 772}, fill: none, stroke: "#2f6470", stroke_width: 8, dash: [1.4, 8.705]}
      - {ellipse: {center: [50%, 50%], size: 660}, fill: none, stroke: "#2f6470", stroke_width: 0.8}
      - repeat: 24
        line:
          - ["{{ 698.5 + 30 * sin(15 * it) }}", "{{ 412.75 + 30 * cos(15 * it) }}"]
          - ["{{ 698.5 + 378 * sin(15 * it) }}", "{{ 412.75 + 378 * cos(15 * it) }}"]
        stroke: "#1b4554"
        stroke_width: 0.8
      - {image: frames/sun.svg, box: {center: [50%, 50%], size: 70}}

      - use: player_area
        repeat: "[[1, 1, '#f4ead5'], [-1, 1, '#dc3f3f'], [-1, -1, '#6fcf8f'], [1, -1, '#3f78e8']]"
        with: {paint: "{{ it[2] }}"}
        box: {center: ["{{ 698.5 + 505 * it[0] }}", "{{ 412.75 + 250.75 * it[1] }}"], size: [370, 308]}
        rotate: "{{ 0 if it[1] > 0 else 180 }}"

      - {text: "{{ words.title }}", box: [141, 332, 141, 30], style: gilt, size: 72pt, letter_spacing: 1}
      - {image: frames/rule.svg, box: [151.5, 363, 120, 7.3]}
      - {text: "{{ words.tagline }}", box: [145, 372, 133, 21], color: "#cfe3e0", size: 20pt, style: aside}
      - {text: "{{ words.unofficial }}", box: [145, 397, 133, 16], style: note, color: "#a9c6c8", size: 16pt}
      - {use: dish, box: [145, 422, 65, 80], with: {label: "{{ words.area_box }}"}}
      - {use: dish, box: [213, 422, 65, 80], with: {label: "{{ words.area_wishes }}"}}
      - {use: dish, box: [1119.5, 352, 132, 149], with: {label: "{{ words.area_fate }}"}}
      - {image: frames/rule.svg, box: [1125.5, 334, 120, 7.3]}
      - {use: bed, box: {center: [730.5, 65.75], size: [68, 93]}, with: {icon: discard, label: "{{ words.area_discards }}"}}
      - {text: "{{ words.score }}", box: [580, 40, 110, 13], style: gilt, size: 26pt}
      - {image: frames/rule.svg, box: [590, 54, 90, 5.5]}
      - {text: "{{ words.score_rule }}", box: [580, 62, 112, 54], color: "#f4ead5", size: 18pt, line_height: 1.7, align: left, valign: top, keywords: false}

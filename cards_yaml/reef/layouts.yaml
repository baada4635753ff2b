# Ink #0b3142, paper #fbf3e2, gold #e0b24f. Yellow, blue, orange and purple always mean coral.
styles:
  default: {font: humanist, color: "#0b3142"}
  title: {font: rounded, weight: 700, align: center, valign: middle, line_height: 1}
  wordmark: {style: title, weight: 800, case: upper, color: "#fbf3e2"}
  label: {style: title, size: 19pt, case: upper, letter_spacing: 0.8}
  note: {size: 6pt, italic: true, align: right, valign: middle}
  banner: {style: wordmark, size: 28pt, stroke: "#0b3142", stroke_width: 0.7}
  rules: {size: 11pt, min_size: 9pt, valign: middle}

icons:
  points: {file: points.svg, scale: 1.25, text: points}

layouts:
  # One space of a pattern, from `cell`: ".", "Y", "Y2" or "Y2+".
  space:
    size: [12, 12]
    layers:
      - {if: "cell == '.'", rect: {inset: 0.6}, radius: 2, stroke: "#d3b97f", dash: [0.7, 0.7]}
      - if: "cell != '.'"
        with:
          colors: {Y: yellow, B: blue, O: orange, P: purple}
          pieces: "{{ cell[1] | int if cell[1:] else 1 }}"
          piece_size: "{{ 11 - 0.7 * pieces }}"
        group:
          - {rect: {inset: 0.3}, radius: 2.2, fill: "#ecd7a6"}
          - repeat: pieces
            step: [0, -1.05]
            with: {coral: "coral/{{ colors[cell[0]] }}.svg"}
            box: {center: [6, "{{ 5.5 + pieces / 2 }}"], size: "{{ piece_size }}"}
            group:
              # A pale edge parts each piece of a stack from the one below.
              - {if: index, image: "{{ coral }}", box: [0, 0.4, 100%, 100%], tint: "#fbf3e2"}
              - {image: "{{ coral }}"}
          - if: "cell[1:]"
            box: [7.6, 7.8, 4.8, 4.4]
            fill: "#fbf3e2"
            stroke: "#0b3142"
            stroke_width: 0.3
            radius: 1.2
            group:
              - {text: "{{ cell[1:] }}", style: title, size: 3.6, weight: 800, wrap: false}

  # The whole of `pattern`, as large as fits.
  diagram:
    size: [40, 31]
    layers:
      - with:
          rows: "{{ pattern.split('/') }}"
          columns: "{{ rows[0].split() | length }}"
          side: "{{ min(19, 40 / columns, 31 / rows | length) }}"
        box: {center: [50%, 50%], size: ["{{ side * columns }}", "{{ side * rows | length }}"]}
        group:
          - repeat: rows
            as: cells
            step: [0, "{{ side }}"]
            group:
              - repeat: cells.split()
                as: cell
                step: ["{{ side }}", 0]
                use: space
                box: [0, 0, "{{ side }}", "{{ side }}"]

  card:
    size: [63.5, 88.9]
    background: "#fbf3e2"
    layers:
      - {image: "water/{{ water }}.svg", box: [-3, -3, 69.5, 54], art: true}
      - {image: "creatures/{{ creature }}.svg", box: [20.5, 6.5, 40, 28], art: true}
      - {image: shore.svg, box: [-3, 76.9, 69.5, 15], art: true}
      - {rect: [4.4, 4.6, 16, 30], radius: 6, fill: "#0b314240", art: true}
      - {rect: [4, 4, 16, 30], radius: 6, fill: "#fbf3e2"}
      - {image: "coral/{{ first }}.svg", box: [5.8, 6, 12.4, 12.4]}
      - {image: "coral/{{ second }}.svg", box: [5.8, 19.6, 12.4, 12.4]}
      - {use: diagram, box: [4, 49, 37.5, 31]}
      - {image: points.svg, box: [43, 56.6, 17, 16]}
      - {text: "{{ points }}", box: [45.5, 59, 12, 9], style: title, size: 26pt, color: "#fbf3e2"}
      - {text: "{{ name }}", box: [4, 82, 32, 3.8], style: title, size: 9.5pt, align: left}
      - {if: stand_in, text: "{{ words.stand_in }}", box: [36, 82.4, 23.5, 3.4], style: note}

  card_back:
    size: [63.5, 88.9]
    background: "#0b3142"
    layers:
      - {image: card_back.svg, box: {inset: -3}}
      - {text: "{{ words.title }}", box: {center: [50%, 37.2], size: [33, 13]}, style: wordmark, size: 36pt}

  player_board:
    size: [184, 184]
    background: "#fbf3e2"
    layers:
      - {image: player_board.svg, box: {inset: -3}, art: true}
      - repeat: 16
        columns: 4
        step: [36, 36]
        box: [21, 21, 34, 34]
        group:
          - {rect: [-0.3, -0.1, 34.6, 34.4], radius: 6.3, fill: "#cfae6c"}
          - {rect: [0, 0.7, 34, 33.3], radius: 6, fill: "#fbf3e2"}
          - {image: sand.svg, box: [2, 2.5, 30, 30], art: true}
          - if: index in [5, 6, 9, 10]
            ellipse: {center: [17, 17.3], size: 22}
            stroke: "#2aa7b5"
            stroke_width: 0.7
            dash: [0.1, 1.82]
            rounded: true
      - {ellipse: {center: [92, 172.5], size: 17.5}, fill: "#0b3142", stroke: "#e0b24f", stroke_width: 0.6}
      - {image: "emblems/{{ id }}.svg", box: {center: [92, 172.5], size: 14.5}}

  board_back:
    size: [184, 184]
    background: "#0b3142"
    layers:
      - {rect: {inset: 8}, radius: 8, stroke: "#e0b24f", stroke_width: 0.6}
      - {text: "{{ words.title }}", box: [22, 67, 140, 50], style: wordmark, size: 48}

  # Its spaces lie where the places of setup.yaml are, 315 and 118 from the top left.
  main_board:
    size: [630, 236]
    background: "#fbf3e2"
    layers:
      - {image: main_board_half.svg, box: [-3, -3, 318, 242], art: true}
      - {image: main_board_half.svg, box: [315, -3, 318, 242], flip: horizontal, art: true}
      - repeat: [[yellow, 63, 65], [blue, 63, 171], [orange, 567, 65], [purple, 567, 171]]
        image: "coral/{{ it[0] }}.svg"
        box: {center: ["{{ it[1] }}", "{{ it[2] }}"], size: 30}
        opacity: 0.25
      - {text: "{{ words.deck }}", box: [130, 11, 66, 10], style: label}
      - {text: "{{ words.display }}", box: [318, 11, 80, 10], style: label}
      - {repeat: 2, step: [184, 0], line: [[218, 16], [314, 16]], stroke: "#0b3142", stroke_width: 0.5}
      - repeat: [[163, nautilus], [250, manta], [322, octopus], [394, dolphin], [466, whale_shark]]
        box: {center: ["{{ it[0] }}", 70], size: [68, 93.4]}
        radius: 5
        stroke: "#14809a"
        stroke_width: 0.8
        group:
          - {rect: {inset: 0.4}, radius: 4.6, fill: "#14809a", stroke: "#fbf3e2", stroke_width: 0.8, art: true}
          - {image: "creatures/{{ it[1] }}.svg", box: [6, 27, 56, 39], tint: "#3aa3b2", art: true}
      - {text: "{{ words.title }}", box: [255, 123, 120, 32], style: wordmark, size: 36, color: "#0b3142"}
      - {image: creatures/turtle.svg, box: [200, 120, 54, 38], flip: horizontal, art: true}
      - {image: creatures/clownfish.svg, box: [372, 122, 36, 25], art: true}
      - {image: creatures/blue_tang.svg, box: [404, 134, 33, 23], art: true}
      - repeat: [1, 3, 5, 10, 20]
        step: [44, 0]
        box: [207, 167, 40, 50]
        group:
          - {ellipse: [3, 2, 34, 34], fill: "#ecd7a6"}
          - {text: "{{ it }}", box: [0, 39, 40, 9], style: title, size: 24pt}

  point_token:
    size: [24, 24]
    background: "{{ tone }}"
    layers:
      - {image: token_ring.svg, box: {inset: 1}, opacity: 0.7}
      - {text: "{{ value }}", box: {inset: 4.5}, style: title, weight: 800, size: 34pt}

  aid:
    size: [105, 148]
    background: "#fbf3e2"
    layers:
      - {image: water/deep.svg, box: [-3, -3, 111, 38], fit: cover, focus: [0.5, 1], art: true}

  heading:
    size: [93, 8]
    layers:
      - {rect: full, radius: 4, fill: "#0b3142"}
      - {text: "{{ heading }}", box: [4, 0, 85, 8], style: title, size: 15pt, color: "#fbf3e2"}

  player_aid:
    extends: aid
    layers:
      - {text: "{{ words.aid_turn }}", box: [10, 4, 85, 11], style: banner}
      - {text: "{{ words[id ~ '_rules'] }}", box: [10, 31, 85, 6], style: title, size: 12pt}
      - {use: heading, box: [6, 38, 93, 8], with: {heading: "{{ words.aid_take }}"}}
      - {text: "{{ words[id ~ '_take'] }}", box: [8, 47, 89, 21], style: rules}
      - {text: "{{ words.aid_or }}", box: [40, 68, 25, 6], style: title, size: 14pt}
      - {use: heading, box: [6, 75, 93, 8], with: {heading: "{{ words.aid_play }}"}}
      - repeat: "[words[id ~ '_gain'], words[id ~ '_place'], words.aid_score]"
        step: [0, 9.6]
        box: [8, 84.5, 89, 9.6]
        group:
          - {ellipse: [0, 1.7, 6.2, 6.2], fill: "#86d8cb"}
          - {text: "{{ index + 1 }}", box: [0, 1.7, 6.2, 6.2], style: title, size: 12pt}
          - {text: "{{ it }}", box: [8.5, 0, 80.5, 9.6], style: rules, line_height: 1.1}
      - {rect: [6, 115, 93, 27], radius: 4, fill: "#ecd7a6"}
      - {text: "{{ words.aid_end }}", box: [9, 116.5, 87, 7], style: title, size: 14pt}
      - {text: "{{ words[id ~ '_end'] }}", box: [9, 123, 87, 17], style: rules, size: 10pt, align: center}

  patterns_aid:
    extends: aid
    layers:
      - {text: "{{ words.aid_patterns }}", box: [10, 4, 85, 11], style: banner}
      - {text: "{{ words.aid_from_above }}", box: [6, 31, 93, 6], style: title, size: 12pt}
      - repeat: [[Y B, aid_any_height], [O2, aid_exact_height], [P3+, aid_least_height]]
        as: example
        step: [0, 26]
        box: [6, 39, 93, 26]
        group:
          - {use: diagram, box: [0, 0, 36, 26], with: {pattern: "{{ example[0] }}"}}
          - {text: "{{ words[example[1]] }}", box: [40, 0, 53, 26], style: rules, size: 12pt}
      - {rect: [6, 120, 93, 22], radius: 4, fill: "#ecd7a6"}
      - {text: "{{ words.aid_matches }}", box: [9, 121, 87, 20], style: rules, align: center}

  table:
    size: [1117.6, 660.4]
    background: "#1a7f95"
    layers:
      - {image: table_half.svg, box: [0, 0, 50%, 100%], fit: stretch}
      - {image: table_half.svg, box: [50%, 0, 50%, 100%], fit: stretch, flip: horizontal}
      - {image: water/mantas.svg, box: [499, 55, 120, 135]}
      - {image: water/turtles.svg, box: [499, 475, 120, 135]}
      - repeat: "[[1, 1, '#fbf3e2'], [-1, 1, '#f0645a'], [-1, -1, '#6fcf8f'], [1, -1, '#6aa5ff']]"
        box: {center: ["{{ 558.8 + 279.4 * it[0] + 156 * it[1] }}", "{{ 330.2 + 273.2 * it[1] }}"], size: [112, 98]}
        rotate: "{{ 0 if it[1] > 0 else 180 }}"
        group:
          - {rect: full, radius: 7, fill: "#0b3142d9", stroke: "{{ it[2] }}", stroke_width: 1.4}
          - {image: points.svg, tint: "#14809a", box: {center: [50%, 43], size: 44}, art: true}
          - {text: "{{ words.score_points }}", box: [6, 84, 100, 11], style: label, color: "#fbf3e2"}
      - box: {center: [930.8, 330.2], size: [68, 93.4]}
        radius: 5
        fill: "#0b314260"
        stroke: "#86d8cb"
        stroke_width: 0.8
        group: [{text: "{{ words.discard }}", box: {inset: 4}, style: label, color: "#fbf3e2"}]

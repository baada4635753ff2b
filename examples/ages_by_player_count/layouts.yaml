styles:
  default: {font: display, color: "#2c2a3a", bold: true, align: center, valign: middle}

layouts:
  sand:
    size: [1242, 734]
    background: ["#7b5b3e", "#5d432d"]
    layers: # Under the three ages and the discard pile.
      - {text: I, box: {center: [486, 367], size: 60}, size: 26, color: "#fff5"}
      - {rect: {center: [486, 367], size: [69, 104]}, radius: 4, stroke: "#fff5", stroke_width: 1, repeat: 3, step: [85, 0]}
      - {rect: {center: [746, 367], size: [69, 104]}, radius: 4, stroke: "#fff5", stroke_width: 1}
      - {text: Discard, box: {center: [746, 367], size: 62}, size: 12, color: "#fff5"}
  card:
    size: [65, 100]
    background: "#f7efdc"
    layers:
      - with:
          tones: {material: "#9a6b43", goods: "#8d939b", civic: "#3d78bd", trade: "#d9a521", army: "#bd3f35", science: "#3f9160", guild: "#7a4ea3"}
          signs: {material: ▲, goods: ◆, civic: ★, trade: ●, army: ⚔, science: ⚙, guild: ♛}
        box: [3, 3, 59, 36]
        radius: 2
        fill: "{{ tones[type] }}"
        group: [{text: "{{ signs[type] }}", size: 22, color: white, stroke: "#0009", stroke_width: 0.7}]
      - {text: "{{ name }}", box: [4, 44, 57, 30], size: 8}
      - {text: "{{ type }}", box: [5, 87, 36, 8], size: 4.5, align: left}
      - {text: "{{ min_players }}+", if: "type != 'guild'", box: [44, 87, 16, 8], size: 7, align: right}
  back:
    size: [65, 100]
    layers:
      - {rect: {inset: -3}, fill: "{{ ['#a8622f', '#3c6a96', '#62457f'][age - 1] }}"}
      - {rect: {inset: 4}, radius: 2, stroke: "#f7efdc", stroke_width: 0.8}
      - {text: "{{ 'I' * age }}", size: 30, color: "#f7efdc"}
  monument:
    size: [230, 100]
    layers:
      - {id: sky, rect: full}
      - {path: "M0 72 Q50 48 110 66 T230 58 V100 H0 Z", fill: "#2c2a3a"}
      - {text: "{{ name }}", box: [12, 10, 168, 22], size: 15, align: left, color: white, shadow: "#0008"}
      - box: [10, 76, 210, 18]
        gap: 6
        align: center
        row:
          - {repeat: stages, box: [46, 18], radius: 3, fill: "#f7efdc", group: [{text: "{{ index + 1 }}", size: 11}]}
  day:
    extends: monument
    layers:
      - {id: sky, rect: full, fill: ["#3f8fcb", "#f5e3b0"]}
      - {ellipse: [190, 12, 26, 26], fill: "#ffd84d"}
  night:
    extends: monument
    layers:
      - {id: sky, rect: full, fill: ["#1b2150", "#8a6aa8"]}
      - {path: "M207 12 A13 13 0 1 0 216 32 A13 13 0 0 1 207 12 Z", fill: "#f7efdc"}
  coin:
    size: [26, 26]
    background: "#edc95a"
    layers:
      - {ellipse: {inset: 2.5}, stroke: "#a87b1c", stroke_width: 0.8}
      - {text: "1", font: serif, size: 14}

format: 1
name: Paths
layouts:
  curves:
    size: [40, 40]
    layers:
      - {path: "M7 12.3 a5 5 0 0 1 5 -5 h9 a7.3 7.3 0 0 1 7.3 7.3 A2.5 2.5 0 1 0 31 17 Z", fill: teal}
      - {path: "M05 30 q5 -9 10 0 t10 0 s4 6 9 0 L5 30 Z l3 6", stroke: navy}
components:
  tiles: {kind: tile, face: curves}

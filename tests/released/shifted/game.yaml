format: 1
name: Storms
layouts:
  card: {layers: [{rect: [0, 60, 64, 29], fill: navy}, {text: "{{ name }}", box: [5, 5, 53, 10]}, {text: "{{ text }}", box: [5, 20, 53, 30]}]}
components:
  cards: {face: card, data: cards.csv}

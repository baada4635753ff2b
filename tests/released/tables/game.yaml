format: 1
name: Tables
components:
  cheap:
    face: plain
    data: {file: cards.csv, header: 2, name: Called, count: Each, skip: [Dummy], where: "cost < 2"}
  dear:
    face: plain
    data: {file: cards.csv, header: 2, name: Called, count: none, skip: 5, where: "cost >= 2"}
  listed:
    face: plain
    data: deck.txt
layouts:
  plain: {layers: [{text: "{{ name }}"}]}

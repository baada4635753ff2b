# The palette: ink #1b1533, paper #f4ead5 and gold #e2b857. Wishes are blue, fate is red, shards
# are violet and victory points are yellow, and each has a shape of its own too.
styles:
  default: {font: serif, color: "#1b1533", align: center, valign: middle}
  title: {font: display, bold: true, color: "#fbf0d0", line_height: 1.05}
  gilt: {font: display, bold: true, color: "#e2b857", line_height: 1.05}
  label: {font: display, weight: 800, color: "#5a2470"}
  rules: {line_height: 1.22}
  aside: {italic: true}
  rulebook_heading: {font: display}
  note: {font: sans, color: "#cfc2e0"}

icons:
  wish: {file: icons/wish.svg, scale: 1.15, text: wish(es)}
  fate: {file: icons/fate.svg, scale: 1.2, text: fate}
  shard: {file: icons/shard.svg, scale: 1.2, text: Soul Shard}
  vp: {file: icons/vp.svg, scale: 1.15, text: VP}
  # These stand beside their own word, so a tooltip needs no text for them.
  attack: {file: icons/attack.svg, tint: text, text: ""}
  discard: {file: icons/discard.svg, tint: text, text: ""}
  exhaust: {file: icons/exhaust.svg, tint: text, text: ""}
  gained: {file: icons/gained.svg, tint: text, text: ""}
  lasting: {file: icons/lasting.svg, tint: text, text: ""}
  ley_line: {file: icons/ley_line.svg, tint: text, text: ""}
  liberation: {file: icons/liberation.svg, tint: text, text: ""}
  move: {file: icons/move.svg, tint: text, text: ""}
  placement: {file: icons/placement.svg, tint: text, text: ""}
  power: {file: icons/power.svg, tint: text, text: ""}
  ready: {file: icons/ready.svg, tint: text, text: ""}
  resonance: {file: icons/resonance.svg, tint: text, text: ""}
  reverse: {file: icons/reverse.svg, tint: text, text: ""}
  scoring: {file: icons/scoring.svg, tint: text, text: ""}
  shift: {file: icons/shift.svg, tint: text, text: ""}
  slip: {file: icons/slip.svg, tint: text, text: ""}
  start: {file: icons/start.svg, tint: text, text: ""}
  wedge: {file: icons/wedge.svg, tint: text, text: ""}

keywords:
  Attack: {bold: true, icon: attack}
  Power: {bold: true, icon: power}
  Ready: {bold: true, icon: ready}
  Reverse: {bold: true, icon: reverse}
  Shift 1: {bold: true, icon: shift}
  Slip: {bold: true, icon: slip}
  Start: {bold: true, icon: start}
  ley line: {bold: true, icon: ley_line, forms: [ley lines]}
  wedge: {bold: true, icon: wedge, forms: [wedges]}

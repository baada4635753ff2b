# Two copies of each, but four of Gear of Will. The eight marked beginner are that option's set.

- id: gear_of_will
  name: Gear of Will
  count: 4
  timing: exhaust
  text: Either gain +1 Power, or move 1 tile further.
  slots: 1
  printed: 1
  vp: 2
  sky: dusk
  stand_in: [timing, text, slots, printed, vp]

- id: door_of_heartbeats
  name: Door of Heartbeats
  beginner: true
  timing: discard
  text: You may move your die to any tile. Then you may turn it to any face.
  slots: 1
  vp: 1
  sky: violet
  stand_in: [slots, printed, vp]

- id: bullet_of_wrath
  name: Bullet of Wrath
  beginner: true
  timing: exhaust
  text: "You have Attack.\nIf you hold a wedge, you also gain +1 Power."
  slots: 2
  vp: 2
  sky: ember
  stand_in: [slots, printed, vp]

- id: book_of_retrospect
  name: Book of Retrospect
  beginner: true
  timing: lasting
  text: Each time you pass Start, gain 1 {wish} for each of your ley lines.
  slots: 2
  vp: 1
  sky: night
  stand_in: [slots, printed, vp]

- id: feather_of_longing
  name: Feather of Longing
  beginner: true
  timing: exhaust
  text: "You have Slip.\nMove up to 2 tiles further."
  slots: 2
  vp: 2
  sky: dawn
  stand_in: true

- id: lantern_of_hope
  name: Lantern of Hope
  beginner: true
  timing: lasting
  text: When you take {wish} instead of a card, take 2 more.
  slots: 2
  vp: 1
  sky: night
  stand_in: true

- id: sword_of_courage
  name: Sword of Courage
  beginner: true
  timing: exhaust
  text: Gain +2 Power.
  slots: 1
  printed: 1
  vp: 2
  sky: dawn
  stand_in: true

- id: harp_of_serenity
  name: Harp of Serenity
  beginner: true
  timing: lasting
  text: The first marker that you place each turn costs 1 {wish} less.
  slots: 2
  vp: 1
  sky: teal
  stand_in: true

- id: crown_of_pride
  name: Crown of Pride
  beginner: true
  timing: scoring
  text: Gain 1 VP for each wedge that you have liberated.
  score: wedges_won
  slots: 3
  vp: 3
  sky: ember
  stand_in: true

- id: mask_of_doubt
  name: Mask of Doubt
  timing: lasting
  text: Each die that ambushes you has −1 Power.
  slots: 1
  printed: 1
  vp: 2
  sky: teal
  stand_in: true

- id: chalice_of_sorrow
  name: Chalice of Sorrow
  timing: lasting
  text: Whenever another player takes {fate} from you, gain 2 {wish}.
  slots: 1
  vp: 1
  sky: storm
  stand_in: true

- id: mirror_of_envy
  name: Mirror of Envy
  timing: exhaust
  text: Gain 1 {wish}. Turn your die to match any other die.
  slots: 2
  vp: 2
  sky: teal
  stand_in: true

- id: hourglass_of_patience
  name: Hourglass of Patience
  timing: lasting
  text: Each turn, you may move up to 2 tiles fewer without paying.
  slots: 2
  vp: 2
  sky: dusk
  stand_in: true

- id: bell_of_joy
  name: Bell of Joy
  timing: gained
  text: Gain 3 {wish}, before you choose which cards to keep.
  slots: 2
  vp: 1
  sky: dawn
  stand_in: true

- id: key_of_curiosity
  name: Key of Curiosity
  timing: discard
  text: Gain the face-up card of any wedge that has 2 cards.
  slots: 1
  vp: 1
  sky: violet
  stand_in: true

- id: rose_of_devotion
  name: Rose of Devotion
  timing: scoring
  text: Gain 2 VP if 3 or more of your markers share one region.
  score: 2 if any(region_rows, count(it, colour=seat.color) >= 3) else 0
  slots: 3
  vp: 3
  sky: night
  stand_in: true

- id: anchor_of_regret
  name: Anchor of Regret
  timing: lasting
  text: You have +1 Power when you ambush.
  slots: 2
  printed: 1
  vp: 2
  sky: deep
  stand_in: true

- id: compass_of_resolve
  name: Compass of Resolve
  timing: lasting
  text: Each time you pass Start with 3 or more ley lines, gain 1 {fate}.
  slots: 3
  vp: 2
  sky: storm
  stand_in: true

- id: cage_of_defiance
  name: Cage of Defiance
  timing: lasting
  text: Whenever you liberate a wedge, gain 1 {fate} and 1 {wish}.
  slots: 2
  vp: 1
  sky: dusk
  stand_in: true

# Each board has three regions, clockwise. "slots" are the VP of its resonance slots, from the left.
# The published game has the three effects marked "known", on boards that we do not know.
# A "Game end" region that is "scored" gives each seat the VP of first_score, second_score or third_score.

- id: dream_ruins
  name: Dream Ruins
  beginner: true
  hue: "#3f4492"
  sky: dawn
  stand_in: [regions]
  regions:
    - name: Sleeping Court
      slots: [2, 2, 1, 1]
      timing: placement
      text: Gain 1 {wish}.
    - name: Hall of Echoes
      slots: [3, 2, 2, 1]
      timing: liberation
      text: Each player with a marker here gains 2 {wish}.
    - name: Drifting Terrace
      slots: [2, 2, 2, 1, 1]
      timing: scoring
      text: Whoever has the most markers here gains 3 VP. If tied, 1 VP each.
      scored: true
  third_score: >-
    0 if not count(it.third_region, colour=seat.color)
    or seat not in most(seats, rival, count(it.third_region, colour=rival.color))
    else 3 if most(seats, rival, count(it.third_region, colour=rival.color)) | length == 1
    else 1

- id: starfall_observatory
  name: Starfall Observatory
  beginner: true
  hue: "#1c4585"
  sky: night
  stand_in: true
  regions:
    - name: Turning Dome
      slots: [3, 3, 2, 2]
      timing: placement
      text: Reverse your die. # known
    - name: Chart Room
      slots: [1, 1, 1, 1]
      timing: scoring
      text: Each player with a marker here gains 1 VP per 2 ley lines they have.
      scored: true
    - name: Comet Stair
      slots: [3, 2, 2, 1]
      timing: liberation
      text: The liberator may place a marker here without paying.
  second_score: ley_lines // 2 if count(it.second_region, colour=seat.color) else 0

- id: drowned_cathedral
  name: Drowned Cathedral
  hue: "#12545e"
  sky: teal
  stand_in: true
  regions:
    - name: Sunken Choir
      slots: [4, 4, 3, 3]
      timing: scoring
      text: Markers in this region score only if all of its slots are filled. # known
      scored: true
    - name: Tidal Nave
      slots: [2, 2, 2, 1]
      timing: placement
      text: Ready one of your cards.
    - name: Silent Crypt
      slots: [3, 3, 3, 2]
      timing: liberation
      text: Each player with a marker here loses 1 free {wish}.
  first_score: >-
    -sum(pieces(it.first_region, colour=seat.color), own, it.regions[0].slots[own.spot.number - 1])
    if free(it.first_region) else 0

- id: ember_forge
  name: Ember Forge
  hue: "#7d2530"
  sky: ember
  stand_in: true
  regions:
    - name: Great Bellows
      slots: [2, 1, 1, 1]
      timing: placement
      text: Gain 1 {fate}.
    - name: Slag Fields
      slots: [4, 4, 3, 3]
      timing: placement
      text: Return 1 {fate} to the pool. If you have none, you cannot place here.
    - name: Old Armoury
      slots: [2, 2, 2, 1]
      timing: lasting
      text: A marker here gives you +1 Power on the tiles beside this region.

- id: elder_garden
  name: Elder Garden
  hue: "#722a62"
  sky: dusk
  stand_in: true
  regions:
    - name: Seedbed
      slots: [1, 2, 2, 3, 4]
      timing: liberation
      text: The liberator gains 1 {wish} for each marker in this region.
    - name: Lantern Walk
      slots: [3, 2, 2, 2]
      timing: placement
      text: You may Shift 1.
    - name: Deep Roots
      slots: [2, 1, 1, 1]
      timing: scoring
      text: Each marker here is worth 2 VP more if its owner holds a wedge.
      scored: true
  third_score: 2 * count(it.third_region, colour=seat.color) if wedges_won else 0

- id: stopped_clocktower
  name: Stopped Clocktower
  hue: "#4b2a8c"
  sky: violet
  stand_in: true
  regions:
    - name: Backward Dial
      slots: [2, 2, 3]
      timing: scoring
      text: Unless all 3 slots are filled, the player with the **fewest** VP wins. # known
      scored: true
    - name: Pendulum Pit
      slots: [3, 2, 2, 1]
      timing: liberation
      text: The liberator gains 1 {fate}.
    - name: Mute Belfry
      slots: [2, 1, 1, 1, 1]
      timing: scoring
      text: Each player with no marker here loses 2 VP.
      scored: true
  fewest_wins: "'scored' in it.regions[0] and free(it.first_region)"
  third_score: 0 if count(it.third_region, colour=seat.color) else -2

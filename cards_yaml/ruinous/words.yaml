# Every fixed word of the layouts and of the setup panel.
words:
  title: Ruinous
  tagline: The Spirit City is falling. Defy its fate.
  unofficial: An unofficial mod, with stand-in content
  rulebook_title: Rulebook
  vp: VP
  stand_in: stand-in
  stand_in_name: title
  stand_in_slots: slots
  stand_in_vp: VP
  stand_in_regions: regions

  # When an effect happens: an item's "timing" names one of these.
  exhaust: "{exhaust} Exhaust"
  discard: "{discard} Discard"
  lasting: "{lasting} Lasting"
  gained: "{gained} When gained"
  scoring: "{scoring} Game end"
  placement: "{placement} On placement"
  liberation: "{liberation} On liberation"

  ego: Ego
  starting: Starting card
  shard: Soul Shard
  stop_here: When you stop here
  wedge: Corridor Wedge
  wedge_rule: If no cards are left, stop here to liberate it.
  liberated: Liberated
  start: Start
  start_players: players
  start_rule: "Each time you pass:\ngain 1 {shard} and 1 {fate}."

  area_die: Die
  area_wishes: Wishes
  area_markers: Resonance
  area_fate: Fate
  area_box: Box
  score: Final score
  score_rule: |-
    {fate} Each fate marker: 1 VP
    {wedge} Each liberated wedge: 1 VP
    {resonance} Markers: as their slots show
    {shard} Cards: as their seals show

  aid_turn: Your turn
  aid_action: Action
  aid_action_rule: "{exhaust} Exhaust or {discard} discard any of your cards."
  aid_move: Move
  aid_move_rule: >-
    Go clockwise by your die, 1 tile fewer per {wish} paid. A die with more Power on a tile that
    you enter takes 1 {fate} from you.
  aid_gain: Gain
  aid_gain_rule: >-
    Take the top card or 2 {wish}, use an exclusive tile, or liberate an empty wedge.
  aid_resonate: Resonate
  aid_resonate_rule: Put markers in the region beside you, for 2, then 3, then 4 {wish} and so on.
  aid_end: "The last round comes when {shard} or {fate} run out."
  aid_icons: Icons
  key_wish: "**Wish.** Pays for things and keeps cards."
  key_fate: "**Fate.** Worth 1 VP."
  key_shard: "**Soul Shard.** Readies your cards."
  key_wedge: "**Wedge.** Worth 1 VP once liberated."
  key_ley_line: "**Ley line.** A region with a marker of yours."
  key_power: "**Power.** The dots on your die."
  key_attack: "**Attack.** Strike back at a weaker ambusher, and stop."
  key_slip: "**Slip.** Ambushes take nothing from you."
  key_reverse: "**Reverse.** Turn your die to its opposite face."
  key_shift: "**Shift 1.** Turn your die 1 higher or lower."
  key_exhaust: "**Exhaust.** Turn a card sideways to use it."
  key_ready: "**Ready.** Stand a card upright again."

  option_boards: Boards
  option_boards_random: Random
  option_boards_beginner: Beginner
  option_ego: Ego cards
  option_ego_random: Random
  option_ego_beginner: Beginner
  option_opening: Opening
  option_opening_standard: Standard
  option_opening_expert: Expert
  opening_standard: The dice are rolled. In turn order, put your die on any tile without turning it.
  opening_expert: >-
    In turn order, put your die on any tile. Then, in turn order again, turn it to any face.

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
  area_shards: Soul Shards
  area_wedges: Liberated wedges
  area_discards: Discards
  first_rule: The last round ends with the player before you.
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

  button_move: Move
  button_move_less: Pay to move less
  button_move_freely: Move by an effect
  button_take_card: Take
  button_take_two: Take 2 wishes
  button_liberate: Liberate
  button_resonate: Resonate
  button_reverse: Reverse
  button_shift_up: Shift up
  button_shift_down: Shift down
  button_take_wish: Take 1 wish
  button_pay_wish: Pay 1 wish
  button_take_fate: Take 1 fate
  button_keep: Fill slots
  button_exhaust: Exhaust or ready
  button_discard: Discard
  button_use_shard: Ready all
  button_final_count: Count the score
  score_fate: Fate
  score_wedges: Wedges
  score_slots: Resonance
  score_cards: Cards
  score_effects: Game end

  ask_paid_move: How many tiles? Each one fewer than your die shows costs 1 wish.
  ask_free_move: How many tiles, with your bonus or up to your attack?
  die_is_off_the_ring: put your die on a tile first
  die_is_missing: your die is not on the table
  die_cannot_shift: "your die shows {{ own_die.side.value }}, and Shift does not wrap round"
  too_few_wishes: "this takes {{ price_due }} of your free wishes, and you have {{ spare_wishes | length }}"
  region_is_full: the region beside your die is full
  no_markers_left: all your markers are out
  no_fate_left: the pool has no fate left
  nothing_to_ready: none of your cards is exhausted
  die_shows: "{{ own_die.name }} now shows {{ own_die.side.value }}, with Power {{ own_die.side.power }}."
  die_moves: "{{ own_die.name }} moves {{ tiles_to_go }}."
  die_crosses: "{{ walker }} crosses Start. Soul Shards: +{{ shards_paid | length }}. Fate: +{{ fate_paid | length }}."
  die_ambushes: >-
    Ambush at step {{ tiles_gone }}: {{ lurker.name }}, Power {{ lurker.side.power }} against {{ own_die.side.power }}.
  marker_placed: "Wishes paid: {{ price_due }}. One more marker this turn costs {{ price_due + 1 }}."
  region_acts: The region has an effect for this. Carry it out now.
  slots_to_fill: Fill the slots of each card that you keep, and discard the others.
  last_round: "The last round has begun: {{ turn_order | last }} has the last turn. Then count the score."
  count_by_hand: "The score sheet does not know every Game end effect of {{ unscored.name }}. Count those yourselves."

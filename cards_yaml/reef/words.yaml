words:
  title: Reef
  rulebook_title: Rulebook
  stand_in: stand-in card
  gain: Gain
  each_match: Points for each match

  # The main board and the table
  deck: Deck
  display: Display
  discard: Discards

  # The panel
  option_rules: Rules
  option_rules_summary: Summary
  option_rules_published: Published
  button_refill: Refill display
  button_take_card: Take
  button_play_card: Play
  button_score_card: Score
  button_finish: Finish my game
  score_points: Points
  display_is_full: The display is full.
  deck_is_empty: The deck has run out. Finish the round, and the game ends.
  cannot_pay: the top of the deck costs 1 point, and you have none
  hand_is_over_full: "{{ player }} now holds {{ count(player.hand) }} cards. The rules allow 4."
  points_taken: "Points that came with the card: {{ sum(riding_tokens, it.value) }}."
  point_paid: "{{ player }} pays 1 point on to {{ cheapest_card.name }}."
  card_played: "{{ player }} plays {{ piece.name }}, and gains: {{ coral_gained }}."
  coral_is_out: A colour of this card has run out.
  card_scored: >-
    {{ scored_card.name }}: {{ paid_matches | length }} × {{ scored_card.points }} =
    {{ points_due }}. {{ player }} now has {{ points_held + points_due }}.
  last_round_summary: >-
    The last round has begun: {{ turn_order | last }} has the last turn. Then play the cards left in your hand,
    and finish your game.
  last_round_published: >-
    The last round has begun: {{ turn_order | last }} has the last turn. After yours, finish your game: each card
    in your hand then scores once.
  ask_unplayed: Cards that you have not played score nothing. Choose them all to give them up, or cancel.
  still_playing: "Still to finish: {{ where(seats, not it.finished) }}."

  # Player aids
  aid_turn: Your turn
  aid_or: or
  aid_take: Take a card
  aid_play: Play a card
  aid_score: Score {points} for each match of its pattern.
  aid_end: The end
  summary_rules: Summary rules
  summary_take: >-
    From the display, with the tokens on it, or from the top of the deck. After a display card,
    refill the display and put a new point on its leftmost card.
  summary_gain: Add its two coral to your reserve.
  summary_place: Place the coral of its pattern on your board, from your reserve.
  summary_end: >-
    When a colour or the deck runs out, finish the round. Then play the cards left in your hand.
    Most points win.
  published_rules: Published rules
  published_take: >-
    From the display, with the tokens on it. Or take the top of the deck, and put 1 of your points
    on the display card of lowest value. Hold at most 4 cards.
  published_gain: Take its two coral from the supply.
  published_place: Place them on your board, up to 4 high.
  published_end: >-
    When a colour or the deck runs out, finish the round. Then score each card in hand once.
    Most points win.
  aid_patterns: Patterns
  aid_from_above: Seen from above, turned any way
  aid_any_height: Stacks of **any height**, with these colours on top.
  aid_exact_height: A stack **exactly 2** high.
  aid_least_height: A stack **at least 3** high.
  aid_matches: A pattern scores for every match. No stack counts in two of them.

  # The cards' names
  blue_tang: Blue Tang
  butterflyfish: Butterflyfish
  clownfish: Clownfish
  crab: Crab
  dolphin: Dolphin
  jellyfish: Jellyfish
  lionfish: Lionfish
  manta: Manta Ray
  moorish_idol: Moorish Idol
  nautilus: Nautilus
  octopus: Octopus
  pufferfish: Pufferfish
  seahorse: Seahorse
  turtle: Sea Turtle
  whale_shark: Whale Shark

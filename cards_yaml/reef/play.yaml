# What the buttons do during play, and the score. They do chores: none asks whose turn it is.
counters:
  finished: {per: seat}
  last_round_told: {}

setup:
  formulas:
    is_last_round: count(deck) == 0 or any(spots(supply), count(it) == 0)
    # A card that is being played may have been put down beside the board.
    playable_cards: pieces([player.hand, player.estate], component='cards')
    own_spaces: top(player.board, component='player_boards').spaces
    tokens_held: pieces(player.estate, component='points')

  routines:
    fill_display:
      - {take: "min(display_gaps, count(deck))", from: deck, to: display}
      - if: options.rules == 'summary' and tokens_due and count(display)
        take: tokens_due
        from: [bank, points]
        where: it.value == 1
        order: top
        to: top(display)

    watch_for_the_end:
      - if: is_last_round and not last_round_told
        do:
          - {if: "options.rules == 'summary'", say: last_round_summary}
          - {if: "options.rules == 'published'", say: last_round_published}
      - {set: last_round_told, be: 1 if is_last_round else 0}

    # In as few tokens as can be.
    pay_points:
      - {let: still_due, be: points_due}
      - while: still_due > 0
        do:
          - {let: token_value, be: "max(each(where(points, it.value <= still_due), it.value))"}
          - {take: 1, from: [bank, points], where: it.value == token_value, order: top, to: player.score}
          - {let: still_due, be: still_due - token_value}

    # Small tokens are changed for large ones before the score area is full.
    make_room:
      - if: count(player.score) > 8
        do:
          - {take: all, from: player.score, to: box, as: changed_tokens}
          - {run: pay_points, with: {points_due: "sum(changed_tokens, it.value)"}}

    pay_for_the_deck:
      - {need: tokens_held, say: cannot_pay}
      - {let: cheapest_card, be: "fewest(display, it.points) | first"}
      - {let: smallest_token, be: "fewest(tokens_held, it.value) | first"}
      - if: smallest_token.value == 1
        do: [{take: 1, from: smallest_token, to: cheapest_card}]
        else:
          - {take: 1, from: smallest_token, to: box}
          - {run: pay_points, with: {points_due: smallest_token.value - 1}}
          - {take: 1, from: [bank, points], where: it.value == 1, order: top, to: cheapest_card}
      - {say: point_paid}

    pay_for_matches:
      - {let: points_due, be: paid_matches | length * scored_card.points}
      - {let: points_held, be: "sum(tokens_held, it.value)"}
      - {run: make_room}
      - {run: pay_points}
      - {highlight: paid_matches}
      - {take: all, from: "above(scored_card, component='points')", to: player.score}
      - {take: 1, from: scored_card, to: discard}
      - {say: card_scored}

  buttons:
    take_card:
      on: [display, top(deck)]
      at: [9, -31] # On the picture, clear of the coral and the pattern.
      do:
        - {let: is_from_deck, be: piece in pieces(deck)}
        - {let: riding_tokens, be: "above(piece, component='points')"}
        - {run: pay_for_the_deck, if: "is_from_deck and options.rules == 'published' and count(display)"}
        - {run: make_room, if: riding_tokens}
        - {take: all, from: riding_tokens, to: player.score}
        - {say: points_taken, if: riding_tokens}
        - {take: 1, from: piece, to: player.hand}
        - {run: fill_display, with: {display_gaps: 1, tokens_due: 1}, if: not is_from_deck}
        - {say: hand_is_over_full, if: "options.rules == 'published' and count(player.hand) > 4"}
        - {run: watch_for_the_end}

    play_card:
      on: playable_cards
      at: [9, -31]
      do:
        - {let: coral_gained, be: "[]"}
        - each: wanted_coral
          in: [piece.first, piece.second]
          where: count(supply, color=wanted_coral)
          do:
            - {take: 1, from: supply, where: it.color == wanted_coral, to: "spots(player.reserve, color=wanted_coral)", as: one_coral}
            - {let: coral_gained, be: "coral_gained + [one_coral]"}
        - {say: card_played, reveal: true, if: coral_gained}
        - {say: coral_is_out, if: coral_gained | length < 2}
        - {run: watch_for_the_end}

    score_card:
      on: playable_cards
      at: [9, -16]
      do:
        - run: pay_for_matches
          with: {scored_card: piece, paid_matches: "matches(own_spaces, piece.pattern)"}
        - {run: watch_for_the_end}

    # For when cards have been taken by hand. Setup lays out the first display with it.
    refill:
      - {let: gaps, be: "(4 if options.rules == 'summary' else 3) - count(display)"}
      - {need: gaps > 0, say: display_is_full}
      - {need: count(deck) > 0, say: deck_is_empty}
      - {run: fill_display, with: {display_gaps: gaps, tokens_due: gaps if count(display) else 0}}
      - {run: watch_for_the_end}

    finish:
      per: seat
      at: [-155, -180]
      show: [table, panel]
      if: is_last_round and not player.finished
      do:
        - each: left_card
          in: playable_cards
          where: options.rules == 'published'
          do:
            - {let: first_match, be: "matches(own_spaces, left_card.pattern) | first"}
            - {run: pay_for_matches, with: {scored_card: left_card, paid_matches: "[first_match] if first_match else []"}}
        - if: playable_cards
          do:
            - {choose: playable_cards | length, from: playable_cards, say: ask_unplayed, as: unplayed}
            - {take: all, from: unplayed, to: discard}
        - {set: player.finished, be: 1}
        - if: all(seats, it.finished)
          do: [{score: final}]
          else: [{say: still_playing}]

  score:
    points: sum(pieces(seat.estate, component='points'), it.value)

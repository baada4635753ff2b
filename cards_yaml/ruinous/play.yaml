# What the buttons do during play, and the score. They do chores: none asks whose turn it is.
counters:
  resonances: {per: seat} # Markers placed in this turn,
  resonated_at: {per: seat} # from this tile of the corridor.
  last_round_told: {}

setup:
  formulas:
    own_die: top(in_play(dice, colour=player.color))
    # The tiles of the corridor count from 1, and a lap begins at one of them.
    lap_start: 2 * nearest(corners, top(in_play(start))).number - 1
    wedges_left: where(corridor, it.component == 'wedges')
    common_shards: pieces(each(in_play(start), it.beside))
    former_fate: "[] if in_play(first_marker) else pieces(former_pool, component='fate')"
    common_fate: pieces([fate_pool, former_fate])
    is_last_round: not common_shards or not common_fate
    own_cards: where(in_play(ego) + in_play(starting), it.seat == player)
    region_rows: >-
      each(centre, it.first_region) + each(centre, it.second_region) + each(centre, it.third_region)

    # For the score of a seat, and for the rules of cards and boards.
    wedges_won: count(seat.estate, component='wedges')
    ley_lines: where(region_rows, count(it, colour=seat.color)) | length
    cards_kept: >-
      pieces([seat.estate, seat.hand], component='ego') + pieces([seat.estate, seat.hand], component='starting')
      + pieces([seat.estate, seat.hand], component='shards')

  routines:
    find_die:
      - {need: own_die, say: die_is_missing}
      - need: any(under(own_die), it in pieces(corridor))
        say: die_is_off_the_ring
      - {let: its_spot, be: "nearest(corridor, own_die)"}

    # Puts `arriving` on a tile, and makes room among the dice that are there.
    stand_on_tile:
      - {let: askew, be: "where(above(goal_tile, component='dice'), it not in pieces(goal_tile.stand))"}
      - {take: all, from: [arriving, askew], to: goal_tile.stand}

    cross_start:
      - {take: "min(1, common_shards | length)", from: common_shards, to: walker.shard_pile, as: shards_paid}
      - {take: "min(1, common_fate | length)", from: common_fate, to: walker.won_fate, as: fate_paid}
      - {say: die_crosses}

    walk:
      - {say: die_moves}
      - each: entered
        in: ahead(its_spot, tiles_to_go)
        do:
          - if: (entered.number - lap_start) % 12 <= (its_spot.number - lap_start) % 12
            run: cross_start
            with: {walker: player}
          - {let: its_spot, be: entered}
          - {let: tiles_gone, be: loop.index}
          - each: lurker
            in: above(entered, component='dice')
            where: lurker != own_die
            do: [{say: die_ambushes}]
      - {run: stand_on_tile, with: {arriving: own_die, goal_tile: top(its_spot)}}
      - {each: any_seat, in: seats, do: [{set: any_seat.resonances, be: 0}]}
      - {run: watch_for_the_end}

    watch_for_the_end:
      - {if: is_last_round and not last_round_told, say: last_round}
      - {set: last_round_told, be: 1 if is_last_round else 0}

    find_spare_wishes:
      - {let: on_cards, be: "above(own_cards, component='wishes')"}
      - {let: spare_wishes, be: "where(pieces(player.estate, component='wishes'), it not in on_cards)"}

    pay_wishes:
      - {run: find_spare_wishes}
      - {need: spare_wishes | length >= price_due, say: too_few_wishes}
      - {take: price_due, from: spare_wishes, to: box}

    find_region:
      - {let: its_board, be: "top(centre[(its_spot.number - 1) // 6])"}
      - {let: nth_region, be: (its_spot.number - 1) // 2 % 3}
      - {let: its_region, be: "its_board.regions[nth_region]"}
      - {let: its_row, be: "[its_board.first_region, its_board.second_region, its_board.third_region][nth_region]"}

    shift_die:
      - {need: own_die, say: die_is_missing}
      - let: wanted_side
        be: where(range(6), own_die.sides[it].value == own_die.side.value + shift_by)
      - {need: wanted_side, say: die_cannot_shift}
      - {roll: own_die, to: "wanted_side[0] + 1"}
      - {say: die_shows}

    # What lies on a card stays with its owner.
    discard_card:
      - {take: all, from: "above(piece, component='wishes')", to: player.wishes}
      - {take: all, from: "above(piece, component='fate')", to: player.won_fate}
      - {take: 1, from: piece, to: discards}

  buttons:
    move:
      per: seat
      at: ["{{ -226 if seat.number % 2 else 226 }}", -156]
      relative_to: area
      show: [table, hotkey]
      do:
        - {run: find_die}
        - {run: walk, with: {tiles_to_go: own_die.side.value}}

    move_less:
      - {run: find_die}
      - {run: find_spare_wishes}
      - {run: pay_wishes, with: {price_due: 1}, if: not spare_wishes}
      - choose: 1
        from: range(max(1, own_die.side.value - spare_wishes | length), own_die.side.value)
        say: ask_paid_move
        as: tiles_chosen
      - {run: pay_wishes, with: {price_due: own_die.side.value - tiles_chosen}}
      - {run: walk, with: {tiles_to_go: tiles_chosen}}

    move_freely:
      - {run: find_die}
      - {choose: 1, from: "range(1, own_die.side.value + 9)", say: ask_free_move, as: tiles_chosen}
      - {run: walk, with: {tiles_to_go: tiles_chosen}}

    take_card:
      on: each(wedges_left, where(it.top, it.component == 'ego' and it.face == 'up'))
      at: [0, -15] # On the picture, clear of the words and the slots.
      do:
        - {let: its_wedge, be: "where(wedges_left, piece in pieces(it.top)) | first"}
        - {run: stand_on_tile, with: {arriving: "[]", goal_tile: its_wedge}, if: "above(piece, component='dice')"}
        - {take: 1, from: piece, to: "free(player.cards)[0] if free(player.cards) else player.shard_pile[0]"}
        - {flip: "top(its_wedge.top, component='ego')", to: up}
        - {say: slots_to_fill, to: player}
        - {each: unscored, in: piece, where: "unscored.timing == 'scoring' and unscored.score == ''", do: [{say: count_by_hand}]}
        - {run: watch_for_the_end}

    take_two:
      per: seat
      at: ["{{ -226 if seat.number % 2 else 226 }}", -135]
      relative_to: area
      do:
        - {take: 2, from: [bank, wishes], order: top, to: player.wishes}
        - {run: watch_for_the_end}

    liberate:
      on: where(wedges_left, not any(it.top, it.component == 'ego'))
      do:
        - {let: its_spot, be: piece.spot}
        - {let: next_spot, be: next(its_spot)}
        - {let: riders, be: "above(piece, component='dice')"}
        - {run: stand_on_tile, with: {arriving: riders, goal_tile: top(next_spot)}, if: riders}
        - if: (next_spot.number - lap_start) % 12 <= (its_spot.number - lap_start) % 12
          each: rider
          in: "[player] + ahead(player, players - 1)"
          where: any(riders, it.colour == rider.color)
          do: [{run: cross_start, with: {walker: rider}}]
        - {take: 1, from: piece, to: player.liberated}
        - {run: find_region}
        - {if: "its_region.timing == 'liberation'", say: region_acts}
        - {run: watch_for_the_end}

    resonate:
      per: seat
      at: ["{{ -226 if seat.number % 2 else 226 }}", -114]
      relative_to: area
      show: [table, hotkey]
      do:
        - {run: find_die}
        - {run: find_region}
        - {let: own_markers, be: "pieces(player.estate, component='resonance', colour=player.color)"}
        - {need: free(its_row), say: region_is_full}
        - {need: own_markers, say: no_markers_left}
        # A die that has been moved by hand has begun a new turn too.
        - {let: price_due, be: 2 + (player.resonances if player.resonated_at == its_spot.number else 0)}
        - {run: pay_wishes}
        - {take: 1, from: own_markers, to: free(its_row) | first}
        - {each: any_seat, in: seats, do: [{set: any_seat.resonances, be: 0}]}
        - {set: player.resonances, be: price_due - 1}
        - {set: player.resonated_at, be: its_spot.number}
        - {say: marker_placed}
        - {if: "its_region.timing == 'placement'", say: region_acts}
        - {run: watch_for_the_end}

    reverse:
      - {need: own_die, say: die_is_missing}
      # A die's sides are listed so that the first is opposite the last.
      - {roll: own_die, to: 7 - own_die.rolled}
      - {say: die_shows}
    shift_up: [{run: shift_die, with: {shift_by: 1}}]
    shift_down: [{run: shift_die, with: {shift_by: -1}}]

    take_wish: [{take: 1, from: [bank, wishes], order: top, to: player.wishes}]
    pay_wish: [{run: pay_wishes, with: {price_due: 1}}]
    take_fate:
      - {need: common_fate, say: no_fate_left}
      - {take: 1, from: common_fate, to: player.won_fate}
      - {run: watch_for_the_end}

    keep:
      on: where(own_cards, it.face == 'up' and where(it.sockets, it.component == 'wishes') | length < it.slots)
      at: [0, -15]
      do:
        - {take: all, from: "above(piece, component='fate')", to: player.won_fate}
        - {run: find_spare_wishes}
        - {let: price_due, be: "max(0, piece.slots - above(piece, component='wishes') | length)"}
        - {need: spare_wishes | length >= price_due, say: too_few_wishes}
        - {let: loose_wishes, be: "where(above(piece, component='wishes'), it not in pieces(piece.sockets))"}
        - {take: fill, from: [loose_wishes, spare_wishes], to: piece.sockets}

    exhaust:
      on: own_cards
      show: [menu, hotkey]
      do: [{rotate: piece, to: 0 if piece.turn else 90}]

    discard:
      on: own_cards
      show: [menu, hotkey]
      do: [{run: discard_card}]

    use_shard:
      on: where(in_play(shards), it.seat == player)
      at: [0, -15]
      do:
        - {need: "any(own_cards, it.turn % 180)", say: nothing_to_ready}
        - {rotate: own_cards, to: 0}
        - {run: discard_card}

    final_count:
      if: is_last_round
      do: [{score: final}]

  score:
    fate: where(pieces(seat.estate, component='fate'), it not in former_fate) | length
    wedges: wedges_won
    slots: >-
      sum(centre, half, sum(range(3), nth, sum(
        pieces([half.first_region, half.second_region, half.third_region][nth], colour=seat.color),
        half.regions[nth].slots[it.spot.number - 1])))
    cards: sum(cards_kept, it.vp)
    effects: >-
      sum(cards_kept, it.score if it.timing == 'scoring' else 0)
      + sum(centre, (it.first_score if 'scored' in it.regions[0] else 0)
        + (it.second_score if 'scored' in it.regions[1] else 0)
        + (it.third_score if 'scored' in it.regions[2] else 0))

  winner: {lowest: "any(centre, it.fewest_wins)"}

format: 1
name: Hidden Roles
description: Wolves among the villagers, with a night and a vote that need no moderator.
players: 5-8
include: [layouts.yaml]
table: {scale: 2.4, surface: cloth}

components:
  roles:
    face: role
    back: back
    fields: {is_wolf: bool}
    defaults: {is_wolf: false}
    items:
      - {name: Wolf, count: 2, is_wolf: true, sign: 🐺, text: Each night the pack takes the one whom most wolves pick.}
      - {name: Seer, sign: 🔮, text: Each night you learn the role of the one you pick.}
      - {name: Villager, count: 5, sign: 🌾, text: Pick anyone at night. By day find the wolves.}
  sky:
    kind: tile
    outline: circle
    face: sky
    states: all
    items: [{name: Night, sign: 🌙, tone: "#1d2550"}, {name: Day, sign: ☀️, tone: "#2f7fb5"}]

places:
  clock: [0, -20]
  cast: off_table
  role: {per: seat, at: [-38, -60], seen_by: owner}
  grave: {per: seat, at: [38, -60]}

counters:
  night: {start: 1, at: [0, 50]}
  votes: {per: seat}

setup:
  formulas:
    living: where(seats, other, count(other.role) > 0)
    pack: where(seats, other, any(other.role, it.is_wolf))
    chosen: most(living, it.votes)

  steps:
    - {take: {5-6: 1, 7-8: 2}, from: roles, to: cast, where: it.is_wolf}
    - {take: 1, from: roles, to: cast, where: "it.id == 'seer'"}
    - {take: players - count(cast), from: roles, to: cast, where: "it.id == 'villager'"}
    - {shuffle: cast}
    - {deal: 1, from: cast, to: seat.role}
    - {say: "The pack: {{ pack }}.", to: pack}
    - {take: 1, from: sky, to: clock, lock: true}

  buttons:
    sleep:
      if: count(clock, id='night')
      do:
        - choose: 1
          from: living
          where: it != seat
          who: living
          as: target
          say: Everyone points at someone, so that nobody stands out.
          do:
            - {if: seat in pack, set: target.votes, be: target.votes + 1}
            - {if: "count(seat.role, id='seer')", say: "{{ target }}: {{ target.role }}", to: seat}
        - {run: remove, with: {victim: chosen | random}}
    vote:
      if: count(clock, id='day')
      do:
        - choose: 1
          from: living
          who: living
          as: target
          say: Who must leave the village?
          do:
            - {say: "{{ seat }} votes for {{ target }}."}
            - {set: target.votes, be: target.votes + 1}
        - {set: night, be: night + 1}
        - {run: remove, with: {victim: chosen | random}}

  routines:
    remove:
      - {take: all, from: victim.role, to: victim.grave, as: shown}
      - {say: "{{ victim }} is gone: {{ shown }}."}
      - {each: seat, in: seats, do: [{set: seat.votes, be: 0}]}
      - {switch: clock}
      - if: not pack or 2 * (pack | length) >= living | length
        do: [{take: all, from: clock, to: box}, {score: final}]

  score:
    side: "any(pieces([seat.role, seat.grave]), it.is_wolf) == (pack | length > 0)"

  expect:
    - seats.all("it.role.count == 1")
    - table.roles.where(id='wolf').count == (2 if players > 6 else 1)

words:
  button_sleep: Night falls
  button_vote: Call the vote
  score_side: On the winning side

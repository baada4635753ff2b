"""The score sheet, and the expressions that scoring needs."""

import itertools
import random

import pytest
from playing import press, xz

PIECES = """
    layouts: {plain: {size: [60, 90], layers: []}, mat: {size: [150, 150], layers: []}}
    components:
      cards:
        face: plain
        fields: {bonus: expression}
        items:
          - {id: farm, value: 2, count: 6}
          - {id: mill, value: 1, bonus: "3 * count(seat.area, id='farm') + it.value"}
          - {id: spy, value: 7, count: 3}
      cubes:
        kind: piece
        size: [20, 20]
        items: [{id: red, count: 30}, {id: blue, count: 30}]
      mats: {kind: tile, face: mat, places: {cells: {grid: [4, 4], step: 36}}}
"""
PLAIN = PIECES.replace("fields: {bonus: expression}", "")
GAME = """
    counters: {luck: {per: seat}, upset: 0}
    places:
      deck: {at: [0, 0], face: down}
      sack: {at: [200, 0], kind: bag}
      area: {per: seat, at: [0, -150], kind: spread, area: [500, 200]}
      row: {per: seat, relative_to: area, row: 3, step: 70}
    setup:
      steps:
        - {take: all, from: cubes, to: sack}
        - {deal: 1, from: cards, to: seat.row, where: "it.id == 'farm'"}
        - {deal: 1, from: cards, where: "it.id == 'spy'"}
        - {take: all, from: cards, to: deck, order: id}
      buttons:
        cheer: [{set: player.luck, be: 1}]
        upset: [{set: upset, be: 1}]
        finish: [{score: final}]
      score:
        cards: "sum(pieces(seat.area, component='cards'), it.value + it.bonus)"
        cubes: "majority(seat, count(it.area, component='cubes'), [6, 3])"
        hand: "sum(seat.hand, it.value)"
      winner: {lowest: upset, ties: [seat.luck]}
"""


@pytest.fixture
def session(mod):
    session = mod(GAME, pieces=PIECES).session(3)
    session.setup()
    return session


def beside(session, color, x):
    farm = session.table().at("row", color)[0]
    return xz(farm)[0] + x, xz(farm)[1] + 0.4


def rows(session, name):
    return [seat["rows"][name] for _, seat in sorted(session.call("gameScores")["seats"].items())]


def test_a_score_finds_what_was_dropped_anywhere_in_an_area(session):
    deck = session.table().at("deck")
    mill, (one, two, _) = (
        next(c for c in deck if c.id == "mill"),
        [c for c in deck if c.id == "farm"],
    )
    session.rotate(session.move(mill, beside(session, "White", 6)), 45)
    session.move(one, beside(session, "White", -4))
    session.move(two, beside(session, "White", -4))
    session.take(session.table().at("sack")[0].container, beside(session, "White", -4))

    score = session.call("gameScores")

    assert score["seats"]["White"] == {"total": 30, "rows": {"cards": 17, "cubes": 6, "hand": 7}}
    assert score["winners"] == ["White"]


def test_a_tie_for_a_majority_shares_the_prizes(session):
    for color in ("White", "Red"):
        session.take(session.table().at("sack")[0].container, beside(session, color, -3))

    assert rows(session, "cubes") == [0, 4, 4]


def test_the_winner_follows_the_games_rule(session):
    assert session.call("gameScores")["winners"] == ["White", "Red", "Green"]
    session.take(session.table().at("sack")[0].container, beside(session, "White", -3))

    press(session, "upset")
    assert session.call("gameScores")["winners"] == ["Red", "Green"]
    press(session, "cheer", "Green")
    assert session.call("gameScores")["winners"] == ["Green"]


def test_a_row_that_reads_a_hidden_piece_waits_for_the_final_count(session):
    def column():
        return [session.ui(f"ttsb_column_2_{row}")["text"] for row in (1, 2, 3, "total")]

    session.click("Score", "Red")
    assert column() == ["2", "0", "?", "2"]
    assert session.is_shown("ttsb_sheet", "Red") and not session.is_shown("ttsb_sheet", "White")
    assert not session.is_shown("ttsb_final", "Red")
    session.take(session.table().at("sack")[0].container, beside(session, "Red", -3))
    assert column() == ["2", "6", "?", "8"]

    assert press(session, "finish")[-1] == ("Red wins.", None)
    assert column() == ["2", "6", "7", "15"] and session.is_shown("ttsb_sheet", "White")


def test_reveal_decides_which_rows_wait_for_the_final_count(mod, faults):
    rows = "{a: {points: 'sum(seat.hand, it.value)', reveal: true}, b: {points: 1, reveal: false}}"
    game = GAME.partition("score:\n")[0] + f"score: {rows}"
    session = mod(game, pieces=PIECES).session()
    session.setup()

    session.click("Score", "Red")

    assert [session.ui(f"ttsb_column_1_{row}")["text"] for row in (1, 2)] == ["7", "?"]
    assert '"reveal: false"' in faults(game.replace("reveal: false", "secret: true"), pieces=PIECES)


def test_a_cell_is_data_unless_its_field_is_declared_an_expression(faults):
    slip = PIECES.replace("it.value", "it.valeu")

    assert 'did you mean "value"' in faults(GAME, pieces=slip)
    assert "uses text as a number" in faults(GAME, pieces=PLAIN)


def best_count(grid, pattern):
    """Count disjoint matches by trying everything."""
    cells = [
        (complex(x, y), word)
        for y, row in enumerate(pattern.split("/"))
        for x, word in enumerate(row.split())
        if word != "."
    ]

    def fits(word, stack):
        height = word[1:].rstrip("+")
        is_high = (
            not height
            or len(stack) == int(height)
            or (word[-1] == "+" and len(stack) > int(height))
        )
        return bool(stack) and stack[-1][0] == word[0].lower() and is_high

    ways = {
        frozenset(origin + at * turn for at, _ in cells)
        for origin in (complex(x, y) for x in range(-3, 7) for y in range(-3, 7))
        for turn in (1, 1j, -1, -1j)
        if all(fits(word, grid.get(origin + at * turn, [])) for at, word in cells)
    }

    def most(left):
        if not left:
            return 0
        return max(most(left[1:]), 1 + most([way for way in left if not way & left[0]]))

    return most(list(ways))


def largest_group(grid):
    tops, largest = {at: stack[-1] for at, stack in grid.items() if stack}, 0
    for start, color in tops.items():
        group = [start]
        for at in group:
            near = (at + step for step in (1, 1j, -1, -1j))
            group += [one for one in near if tops.get(one) == color and one not in group]
        largest = max(largest, len(group))
    return largest


PATTERNS = ["R", "R R", "R B", "R . / . R", "B . / B B", "R B R", "R2", "R2+ B", "R B / . R"]


def test_matches_and_groups_agree_with_a_plain_search(mod):
    score = {f"p{n}": f"matches(top(board).cells, '{p}') | length" for n, p in enumerate(PATTERNS)}
    score["group"] = "groups(top(board).cells, 'id') | first | length"
    game = mod(
        f"""
        places: {{board: [0, 0]}}
        setup:
          steps:
            - {{take: 1, from: mats, to: board, as: mat}}
            - {{each: n, in: range(26), do: [{{take: 1, from: cubes, to: mat.cells | random}}]}}
          score: {score}
        """,
        pieces=PLAIN,
    )
    session, found = game.session(), set()
    for seed in random.Random(1).sample(range(1000), 8):
        cubes = session.setup(seed=seed).at("cells")
        stacks = itertools.groupby(cubes, lambda cube: complex(cube.spot % 4, cube.spot // 4))
        grid = {at: [cube.id for cube in stack] for at, stack in stacks}

        wanted = {f"p{n}": best_count(grid, p) for n, p in enumerate(PATTERNS)}
        wanted["group"] = largest_group(grid)
        assert session.call("gameScores")["seats"]["White"]["rows"] == wanted, seed
        found |= {name for name, count in wanted.items() if count}
    assert found == set(score)


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("sum(range(4), n, sum(range(n), it + n))", "18"),
        ("where([1, 5, 3], it > 2)", "5, 3"),
        ("[any(cards, it.value == 7), all(cards, it.value == 7)]", "True, False"),
        ("most(seats, it.number % 2)", "White, Green"),
        ("fewest(cards, it.value) | map(attribute='id')", "mill"),
        ("[next(seats[2]), next(seats[0], -1)]", "White, Green"),
        ("ahead(seats[1], 4)", "Green, White, Red, Green"),
    ],
)
def test_a_question_about_each_member(mod, expression, shown):
    game = mod(f'setup: {{steps: [{{say: "{{{{ {expression} }}}}"}}]}}', pieces=PLAIN)

    assert game.table(players=3).messages[-1].text == shown

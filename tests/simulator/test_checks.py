"""Places, the built-in checks and `expect` lines, on tables laid out by hand."""

import pytest
from simulator.toys import TOP, bag, card, deck, ids, read_asset, save_of, slab, stamp, tile

from tts_builder.diagnostics import InputError, Report
from tts_builder.saves.identity import key_tag
from tts_builder.saves.stamp import LEFTOVERS_TAG
from tts_builder.simulator.invariants import check_table
from tts_builder.simulator.running import simulate
from tts_builder.simulator.scenarios import check_save

ON_TILE = TOP + 0.214


def table_of(*objects, counts=None, lua="", **keys):
    if counts is None:
        counts = {}
        for one in objects:
            for piece in one.get("ContainedObjects", [one]):
                counts[piece["Memo"]] = counts.get(piece["Memo"], 0) + 1
    save = save_of(stamp(counts, **keys), *objects, lua=f"function setup() {lua} end")
    return simulate(save, players=2, read_asset=read_asset)


def faults(*objects, **keys):
    return [found.message for found in check_table(table_of(*objects, **keys))]


def test_a_piece_gets_its_place_from_where_it_lies_or_from_what_it_lies_on():
    places = [
        {"name": "mat", "seat": "Red", "spots": [[0, 0, 180], [10, 0, 180]]},
        {"name": "pool", "spots": [[20, 0, 180]], "reach": 9},
        {"name": "late", "spots": [[30, 0, 180]], "players": [3]},
    ]
    cards = card(0, 10.5, y=ON_TILE), card(1, 22), card(2, 30)
    table = table_of(tile("tile00", 10), *cards, places=places)

    found = [(piece.place, piece.spot, piece.seat) for piece in table.pieces()]
    assert found == [("mat", 1, "Red"), ("mat", 1, "Red"), ("pool", 0, None), (None, None, None)]


def test_spots_on_a_piece_turn_with_it_and_pass_on_its_seat():
    places = [
        {"name": "mat", "seat": "Red", "spots": [[0, 0, 270]]},
        {"name": "beside", "on": "tiles", "spots": [[4, 0, 180]]},
    ]
    table = table_of(tile("tile00", turn=270), card(0, 0, -4), card(1, 4, 0), places=places)

    assert ids(table.at("beside", "Red")) == ["a0"]


def test_a_piece_with_a_memo_of_its_own_is_known_by_its_tag():
    table = table_of(card(0, Memo="mine", Tags=[key_tag("cards/é")]), counts={"cards/é": 1})

    assert ids(table.pieces("cards")) == ["é"]


def test_a_tidy_table_passes():
    leftovers = bag("left00", [card(7)], 20, Tags=[LEFTOVERS_TAG])
    objects = tile("tile00"), tile("tile01", 2), card(8, 1, y=ON_TILE), deck(3, 9), leftovers
    table = table_of(*objects)

    assert (check_table(table), ids(table.leftovers), len(table.pieces())) == ([], ["a7"], 6)


@pytest.mark.parametrize(
    ("objects", "said"),
    [
        ([tile("tile00", 43.5)], "tiles/plain is 10.0 mm over the table's edge"),
        ([tile("tile00", 0, 25.5)], "tiles/plain is 10.0 mm over the table's edge"),
        ([tile("tile00", y=3, Locked=True)], "hangs 40.8 mm in the air"),
        ([tile("tile00", y=0.76, Locked=True)], "is sunk 4.0 mm into the table"),
        ([tile("tile00"), tile("tile01", 1.8)], "overlaps tiles/plain by 4.0 mm"),
        ([card(0), card(1, 2)], "overlaps cards/a0"),
        ([tile("tile00"), card(0, 1.8, y=ON_TILE)], "cards/a0 lies partly on tiles/plain"),
        ([tile("tile00", 15, -28)], "lies in White's hand zone, but not in the hand"),
    ],
)
def test_a_misplaced_piece_is_found(objects, said):
    assert said in " | ".join(faults(*objects))


def test_shapes_are_judged_by_their_outlines_and_not_their_boxes():
    half = [(-1, -1), (1, -1), (-1, 1)], [(0, 2, 1)]

    assert faults(slab("half00", *half), slab("half01", *half, turn=0)) == []
    assert len(faults(slab("half00", *half), slab("half01", *half, turn=90))) == 1


def test_a_card_put_down_in_a_hand_zone_is_an_accident_but_a_dealt_one_is_not():
    move = 'getObjectFromGUID("a00000").%s'

    assert faults(card(0), lua=move % "setPosition({15, 1.1, -28})") == [
        "White's hand has caught cards/a0"
    ]
    assert faults(card(0), lua=move % 'deal(1, "White")') == []


def test_hiding_is_recorded_for_expect_lines():
    lua = 'getObjectFromGUID("a00000").setHiddenFrom({"Red"})'
    expect = ["table.cards.values('hidden_from') == [['Red'], []]"]

    assert faults(card(0), card(1, 5), lua=lua, expect=expect) == []


def test_lost_and_copied_pieces_are_found():
    assert faults(card(0), card(2, 5), counts={"cards/a0": 2, "cards/a1": 0}) == [
        "the box has 2 copies of cards/a0, but 1 are in play or among the leftovers",
        "the box has 0 copies of cards/a2, but 1 are in play or among the leftovers",
    ]


def expecting(test):
    tiles = [tile(f"tile0{n}", 2 * n, memo=f"tiles/t{n}") for n in range(3)]
    cards = card(0, y=ON_TILE, down=True), card(1, y=ON_TILE + 0.028), card(2, 15, -30, y=3)
    fields = {f"tiles/t{n}": {"number": n + 5, "hand": "left"} for n in range(3)}
    places = [
        {"name": "row", "spots": [[2 * n, 0, 180] for n in range(2)]},
        {"name": "home", "seat": "Red", "spots": [[4, 0, 180]]},
    ]
    keys = {
        "fields": fields,
        "places": places,
        "options": {"size": ["3", "4"], "fast": ["no", "yes"]},
    }
    return check_table(
        table_of(*tiles, *cards, lua='Turns.turn_color = "Red"', expect=[test], **keys)
    )


@pytest.mark.parametrize(
    "test",
    [
        "table.count == 6 and table.tiles.kinds == 3 and table.cards | length == 3",
        "table.tiles[0].above.cards.faces == ['down', 'up'] and table.cards[1].below.count == 2",
        "table.tiles[1].neighbours.ids == ['t0', 't2']",
        "table.tiles.all('it.neighbours.all(\"abs(it.number - outer.number) == 1\")')",
        "table.tiles.where('it.number > 5').sum('number') == 13",
        "table.where(hand='left').values('number') == [5, 6, 7]",
        "places.row.tiles.top.spot == 1 and places.row.tiles.top.x == 40",
        "seats.Red.home.ids == ['t2'] and seats[0].hand.bottom.held_by == 'White'",
        "seats.all('it.pieces.count == 1') and seats.count == players",
        "first_player == 'Red' and first_player.pieces.any('it.number == 7')",
        "options.size == 3 and not options.fast and not leftovers",
    ],
)
def test_the_vocabulary_of_expect(test):
    assert expecting(test) == []
    assert len(expecting(f"not ({test})")) == 1


@pytest.mark.parametrize(
    ("test", "said"),
    [
        ("table.tiles.count == 4", "(table.tiles.count is 3)"),
        ("table.tiles.all('it.number < 7')", "(it fails for tiles/t2 at home)"),
        ("table.tile.count == 3", 'did you mean "tiles"?'),
        ("table.tiles.all('it.numbr')", 'did you mean "number"?'),
        ("table.tiles.where(numbr=1).count == 0", 'did you mean "number"?'),
        ("leftovers.top.id == 'x'", "there is no number -1 among 0"),
    ],
)
def test_a_failed_expectation_says_why_and_where(test, said):
    text = str(InputError.of(expecting(test)))

    assert said in text
    assert "game.yaml:40" in text


SPAWNER = """
    function setupStatus() return {phase = "ready"} end
    function reset() for _, piece in ipairs(getObjectsWithTag("piece")) do %s end end
    function setup(given)
      reset()
      local data = getObjectFromGUID("box000").getData().ContainedObjects[1]
      local isBad = %s
      spawnObjectData({data = data, position = {isBad and 60 or 0, 2, 0}})
    end
"""


def checked(lua, options, xml=""):
    box = bag("box000", [tile("tile00", Tags=["piece"])], 20, Tags=["tts_builder_box"])
    save, report = (
        save_of(stamp({"tiles/plain": 1}, options=options), box, lua=lua, xml=xml),
        Report(),
    )
    runs = check_save(save, report, read_asset=read_asset, name="my game")
    return runs, report.diagnostics


def test_check_tries_each_count_and_option_and_prints_the_command_that_fails():
    lua = SPAWNER % ("piece.destruct()", '#given.players == 3 and given.options.size == "large"')
    runs, [fault] = checked(lua, {"size": ["small", "large"]})

    assert runs == 24
    assert fault.help.endswith(" --players 3 --seed 3 --option size=large")
    assert "tts-builder simulate 'my game'" in fault.help.replace('"', "'")


def test_too_many_options_are_sampled_so_that_each_value_is_tried():
    options = {f"o{n}": ["a", "b", "c"] for n in range(12)}
    runs, [fault] = checked(SPAWNER % ("piece.destruct()", 'given.options.o11 == "c"'), options)

    assert runs < 60
    assert "--option o11=c" in fault.help


def test_check_also_sets_up_twice_resets_and_looks_at_the_panel():
    _, found = checked(SPAWNER % ("", "false"), {}, xml='<Button onClick="missing"/>')

    assert [fault.message for fault in found] == [
        'the XML UI calls "missing", but there is no such global function',
        "setting up a second time loses or copies pieces",
        "Reset leaves 2 pieces on the table",
    ]


def test_what_is_not_modelled_is_only_a_warning_of_check():
    _, [found] = checked("function setup() flipTable() end", {})

    assert (found.severity, found.message) == (
        "warning",
        "the simulator does not model flipTable",
    )

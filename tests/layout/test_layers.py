import contextlib
import random

import pytest
from drawing import draw, load

from tts_builder.diagnostics import InputError
from tts_builder.layout.composer import Composer
from tts_builder.model.base import InvalidValueError
from tts_builder.model.layouts import text_templates
from tts_builder.model.path_data import parse_path

POINT = 25.4 / 72


@pytest.mark.parametrize(
    "box",
    [
        "[1, 1, 2, 2]",
        "[25%, 25%, 50%, 50%]",
        "{inset: 1}",
        "{centre: [2, 2], size: 2}",
        '["{{ width / 4 }}", 0.1cm, "{{ n }}mm", "{{ parent.height - 2 }}"]',
        '"{{ spot }}"',
    ],
)
def test_a_box_can_be_written_in_many_ways(project, box):
    items = "{name: A, n: 2, spot: [1, 1, 2, 2]}"

    drawn = draw(project, f"{{rect: {box}, fill: red}}", size=(4, 4), items=items)

    assert drawn.letters == ["....", ".RR.", ".RR.", "...."]


def test_an_empty_cell_leaves_a_key_at_its_default(project):
    layer = '{rect: full, fill: red, opacity: "{{ fade }}"}'

    drawn = draw(project, layer, size=(1, 1), items="{name: A}, {name: B, fade: 0}")

    assert drawn.letters == ["R"]


def test_if_chooses_among_repeats(project):
    layer = "{rect: [0, 0, 1, 1], fill: red, repeat: n, step: [1, 0], if: index != 1}"

    assert draw(project, layer, size=(5, 1), items="{name: A, n: 4}").letters == ["R.RR."]


def test_repeats_wrap_into_columns(project):
    layer = '{rect: [1, 1], fill: "{{ it }}", repeat: [red, blue, lime], step: [1, 1], columns: 2}'

    assert draw(project, layer, size=(3, 2)).letters == ["RB.", "G.."]


def test_a_diagram_is_drawn_from_data(project):
    drawn = draw(
        project,
        "{repeat: pattern, as: cells, with: {colors: {R: red, B: blue}}, group: ["
        '{repeat: cells | list, if: it in colors, fill: "{{ colors[it] }}",'
        ' rect: ["{{ index }}", "{{ cells_index }}", 1, 1]}]}',
        size=(3, 2),
        items="{name: A, pattern: [RR., .RB]}",
    )

    assert drawn.letters == ["RR.", ".RB"]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("rotate: 0", [".RR", "..."]),
        ("rotate: 90", ["..R", "..R"]),
        ("flip: vertical", ["...", ".RR"]),
        ("clip: [[0, 0], [1, 0], [1, 2], [0, 2]]", [".R.", "..."]),
        ("size: [4, 2], fill: blue, rotate: 0, padding: 1", [".BB", ".BB"]),
    ],
)
def test_a_group_moves_turns_and_clips_as_one(project, keys, expected):
    layer = f"{{group: [{{rect: [0, 0, 2, 1], fill: red}}], box: [1, 0, 2, 2], {keys}}}"

    assert draw(project, layer, size=(3, 2)).letters == expected


def test_a_part_is_scaled_to_its_box_and_sees_what_it_is_given(project):
    drawn = draw(
        project,
        "{use: flag, box: [1, 0, 4, 2], with: {hue: red}}",
        layouts="""
            flag:
              size: [20, 10]
              background: blue
              layers: [{rect: [10, 5], fill: "{{ hue }}"}]
        """,
        size=(5, 2),
    )

    assert drawn.letters == [".RRBB", ".BBBB"]


def test_an_extending_layout_adds_layers_and_replaces_them_by_id(project):
    drawn = draw(
        project,
        "{rect: full}",
        layouts="""
            base:
              size: [4, 1]
              background: yellow
              layers:
                - group: [{id: a, rect: [2, 1], fill: red}]
                - {rect: [1, 0, 1, 1], fill: black}
            rare:
              extends: base
              layers: [{rect: [2, 0, 1, 1], fill: lime}, {id: a, rect: [3, 1], fill: blue}]
        """,
        items="{name: A, face: rare}",
    )

    assert drawn.letters == ["BKGY"]


def test_flavour_text_follows_rules_text(project):
    def gap_and_flavour(rules):
        layer = f'{{column: [{{text: "{rules}"}}, {{text: ""}}, {{text: end}}], gap: 2}}'
        *_, last, flavour = draw(project, layer).runs
        return round(flavour.y - last.y, 6), flavour.y

    short, long = gap_and_flavour("Draw."), gap_and_flavour("Draw a card. " * 8)

    assert short[0] == long[0] == pytest.approx(9 * POINT * 1.25 + 2)
    assert short[1] < long[1]


def test_the_texts_of_a_column_shrink_together(project):
    layer = f"{{column: [{{text: {'word ' * 30}}}, {{text: end}}], box: [0, 0, 50, 20]}}"

    drawn = draw(project, layer, scale=5)

    assert drawn.run("end").size == drawn.runs[0].size < 9 * POINT
    assert drawn.ink[3] <= 20 * 5


def test_a_column_too_long_is_an_error_that_names_its_fields(project):
    layer = '{column: [{text: "{{ text }}"}, {text: "{{ name }}"}], box: [0, 0, 50, 10]}'

    drawn = draw(project, layer, items=f"{{name: A, text: {'word ' * 60}}}", faulty=True)

    assert '"text" and "name" of cards/a (language en) does not fit its column' in drawn.messages


@pytest.mark.parametrize(
    ("keys", "middle", "expected"),
    [
        ("gap: 1", "", "R.B.G.."),
        ("align: center", "", "..RBG.."),
        ("align: justify", "", "R..B..G"),
        ("padding: [0, 1]", "grow: true", ".RBBBG."),
        ("box: [auto, 1], fill: yellow, padding: [0, 1]", "if: false", "YRGY..."),
    ],
)
def test_a_row_lines_its_layers_up(project, keys, middle, expected):
    layers = f"{{rect: [1, 1], fill: red}}, {{rect: [1, 1], fill: blue, {middle}}}"

    drawn = draw(project, f"{{row: [{layers}, {{rect: [1, 1], fill: lime}}], {keys}}}", size=(7, 1))

    assert drawn.letters == [expected]


def test_a_layer_with_no_height_in_a_column_is_an_error_and_not_a_blank(project):
    messages = draw(project, "{column: [{rect: [5, auto]}]}", faulty=True).messages

    assert "this layer needs a height" in messages


def test_a_node_knows_its_layer_and_whether_it_is_art(project):
    (node,) = draw(project, "{ellipse: [1, 2, 3, 4], art: true}").drawing.children

    assert node.is_art
    assert node.source.box == (1, 2, 3, 4)
    assert "ellipse" in node.source.span.source_line


def test_a_layer_is_shared_only_if_it_reads_nothing_of_the_item(project):
    loaded = load(
        project,
        '{text: "{{ words.vp }}"}',
        "{text: x, style: tinted}",
        "{group: [{rect: full, if: hue == 'red'}, {rect: full}]}",
        items="{name: A, hue: red}, {name: B, hue: blue}",
        top='words: {vp: VP}\nstyles: {tinted: {color: "{{ hue }}"}}',
    )
    composer = Composer(loaded.game, loaded.files, loaded.report)

    first, second = (composer.compose(item.face).children for item in loaded.game.items())

    assert first[0] is second[0]
    assert first[1] != second[1] and first[2] != second[2]


def test_default_tooltips_skip_what_only_a_repeat_knows(project):
    loaded = load(
        project,
        '{column: [{text: "{{ name }}"}, {text: fixed}]}',
        '{text: "{{ it }}", repeat: 2}',
    )

    assert text_templates(next(loaded.game.items()).face.layout) == ["{{ name }}"]


@pytest.mark.parametrize(
    ("layer", "message"),
    [
        ("{rect: [1, 2, 3]}", "write [left, top, width, height]"),
        ("{rect: full, fil: red}", 'did you mean "fill"?'),
        ("{rect: full, fill: {linear: [red]}}", "a gradient needs 2 to 64 colours"),
        ("{rect: full, opacity: 50}", "write a number from 0 to 1"),
        ("{image: a.png, fit: covr}", 'did you mean "cover"?'),
        ("{blob: full}", "this is not a layer"),
        ("{path: M0 0 L1}", 'cannot read "L1" in this path'),
        ("{path: M0 0 L1 1 X5 5}", 'cannot read "X" in this path'),
        ("{path: M0 0 L1 1 Z 5 5}", "cannot read"),
        ("{path: M0 0 L1e999 1}", "cannot read"),
        ("{row: [], column: []}", 'cannot be both "row" and "column"'),
        ("{use: mian}", 'did you mean "main"?'),
        ("{use: main}", "a layout builds on itself: main -> main"),
    ],
)
def test_a_wrong_layer_is_refused_on_loading(project, layer, message):
    with pytest.raises(InputError) as raised:
        load(project, layer).report.stop_if_errors()

    assert message in str(raised.value)
    assert layer in str(raised.value)


def test_one_run_reports_each_wrong_value_at_its_cell(project):
    messages = draw(
        project,
        '{rect: full, fill: "{{ hue }}"}',
        "{rect: full, repeat: hue}",
        items="{name: A, hue: reddish}",
        faulty=True,
    ).messages

    assert '"reddish" is not a colour (on cards/a)' in messages
    assert 'cannot repeat over "reddish"' in messages
    assert messages.count("hue: reddish") == 2


@pytest.mark.parametrize(
    "layer",
    [
        "{rect: full, repeat: 1000000000, if: false}",
        "{repeat: 999, group: [{repeat: 999, group: [{repeat: 999, group: []}]}]}",
    ],
)
def test_endless_repeats_are_refused(project, layer):
    assert "draws more than 20,000 layers" in draw(project, layer, faulty=True).messages


def test_parts_that_multiply_are_refused(project):
    parts = [f"p{n}: {{layers: [{f'{{use: p{n + 1}}}, ' * 9}]}}" for n in range(12)]

    with pytest.raises(InputError, match="more than 5,000 layers"):
        load(project, "{use: p0}", layouts="\n".join([*parts, "p12: {}"])).report.stop_if_errors()


def test_relative_and_short_path_commands_mean_the_same_as_long_ones():
    assert parse_path("m1 1 2 0v2h-2z") == parse_path("M1,1 L3,1 L3,3 L1,3 Z")
    assert parse_path("M0 0C0 1 1 1 1 0s1-1 1 0") == parse_path("M0 0C0 1 1 1 1 0C1-1 2-1 2 0")


def test_any_path_data_is_read_or_refused():
    chance, read = random.Random(2), 0
    parts = [*"MLHVCSQTAZmlazx,", "1 1 ", "0 0 ", "2 ", "-.5", "1e99", "1 1 0 1 0 ", "٣"]
    for _ in range(5000):
        with contextlib.suppress(InvalidValueError):
            segments = parse_path("M0 0" + "".join(chance.choices(parts, k=chance.randint(0, 5))))
            assert all(len(v) == {"M": 2, "L": 2, "C": 6, "Z": 0}[verb] for verb, v in segments)
            read += 1
    assert read > 500

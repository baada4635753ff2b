"""`check` warns of text that fits its box and is still hard to read, or may be cut."""

import pytest
from conftest import ROOT
from drawing import load

from tts_builder.checks.preflight.rules import Preflight, check_legibility
from tts_builder.diagnostics import Report
from tts_builder.layout.composer import Composer
from tts_builder.load import load_project

BOX = "box: [5, 5, 50, 10]"
DARK = "{rect: full, fill: '#222'}"


def found(project, *layers, **game):
    loaded = load(project, *layers, **game)
    item = next(loaded.game.items())
    drawing = Composer(loaded.game, loaded.files, loaded.report).compose(item.face)
    assert not loaded.report.errors
    return Preflight(loaded.editions[0]).findings(item, item.face, drawing)


@pytest.mark.parametrize(
    ("rule", "layers"),
    [
        ("size", [f"{{text: Tiny, size: 5pt, {BOX}}}"]),
        ("size", ["{text: A text that has to shrink, min_size: 2pt, box: [5, 5, 20, 3]}"]),
        ("size", [f"{{group: [{{text: Scaled}}], size: [100, 20], {BOX}}}"]),
        ("size", [f"{{text: 'Large {{small:and small}}', {BOX}}}"]),
        ("safe_zone", ["{text: Edge, box: [1, 5, 50, 10]}"]),
        ("safe_zone", ["{text: A turned text of some length, rotate: 90, box: [5, 15, 37, 10]}"]),
        ("contrast", [f"{{text: Pale, color: '#ccc', {BOX}}}"]),
        ("contrast", [f"{{text: Faded, opacity: 0.2, {BOX}}}"]),
        ("contrast", [DARK, f"{{text: Dark, {BOX}}}"]),
        ("contrast", [f"{{fill: '#222', column: [{{text: Dark}}], {BOX}}}"]),
        ("contrast", ["{image: half.png, fit: stretch}", f"{{text: {'word ' * 6}, {BOX}}}"]),
        ("contrast", [DARK, f"{{text: Hair, stroke: white, stroke_width: 0.02, {BOX}}}"]),
        ("overlap", [f"{{text: Name, {BOX}}}", f"{{text: Cost, {BOX}}}"]),
        ("overlap", ["{text: '{{ it }}', repeat: [AAA, BBB], step: [1, 0], box: [5, 5, 20, 9]}"]),
    ],
)
def test_each_fault_is_found(project, rule, layers):
    project.stripes("half.png", ".K", (100, 10))

    findings = found(project, *layers, top="styles: {small: {size: 4pt}}")

    assert [finding.rule for finding in findings] == [rule]


@pytest.mark.parametrize(
    "layers",
    [
        [f"{{text: Just right, size: 6pt, {BOX}}}"],
        [f"{{text: '1{{sup:st}} and {{mdi/circle:3}}', size: 7pt, {BOX}}}"],
        [f"{{text: Small Capitals, font: mono, case: small_caps, size: 6pt, {BOX}}}"],
        ["{text: Only its box is out, align: center, valign: middle}"],
        [DARK, f"{{text: Outlined, stroke: white, {BOX}}}"],
        [f"{{text: Shadowed, color: white, shadow: black, {BOX}}}"],
        [DARK, "{text: Round, arc: top, stroke: white, box: [15, 5, 30, 30]}"],
        [DARK, "{rect: {inset: 2}, fill: white}", f"{{text: On a panel, {BOX}}}"],
        [f"{{text: Left, {BOX}}}", f"{{text: Right, align: right, {BOX}}}"],
        ["{text: Twice, box: [5.2, 5.2, 50, 10]}", f"{{text: Twice, color: white, {BOX}}}"],
        ["{text: Mark, size: 3pt, color: '#eee', art: true}"],
        ["{group: [{text: Mark, size: 3pt, color: '#eee', preflight: false}]}"],
    ],
)
def test_what_can_be_read_passes(project, layers):
    assert found(project, *layers) == []


def test_a_game_sets_its_own_limits(project):
    text = "{text: Plain, size: 7pt, color: '#888', box: [3.5, 5, 50, 10]}"
    faulty = "{text: Bad, size: 3pt, color: '#eee', box: [0, 5, 50, 10]}"

    strict = found(project, text, top="preflight: {min_size: 8pt, safe_zone: 5, contrast: 4.5}")

    assert found(project, text) == []
    assert [finding.rule for finding in strict] == ["size", "safe_zone", "contrast"]
    assert found(project, faulty, top="preflight: {min_size: 0, safe_zone: 0, contrast: 0}") == []


def test_a_finding_has_its_face_and_the_box_of_the_letters_at_fault(project):
    [finding] = found(project, "{text: Gain WWW, align: right, box: [5, 5, 55, 10]}")

    assert finding.face.owner == "cards/one"
    assert [round(edge) for edge in (finding.box.left, finding.box.right)] == [57, 60]


def test_the_zone_of_a_round_token_is_round_and_a_die_has_none(project):
    project.game("""
        components:
          coin: {kind: token, size: [30, 30], face: corner, items: [{name: Coin}]}
          tile: {kind: tile, size: [30, 30], face: corner, items: [{name: Tile}]}
        layouts:
          corner: {layers: [{text: "8", box: [5, 5, 9, 9]}]}
    """)
    on_token = project.run("check").stderr
    project.game("""
        components:
          die: {kind: die, face: edge, sides: [{}, {}, {}, {}, {}, {}]}
        layouts:
          edge: {layers: [{text: "8"}]}
    """)

    assert ("coin/coin is" in on_token, "tile/tile" in on_token) == (True, False)
    assert project.run("check").stderr == ""


def test_check_names_the_language_at_fault_and_build_does_not_judge(project):
    items = "{name: One}, {name: Two}"
    load(
        project, "{text: '{{ name }}', min_size: 2pt, wrap: false, box: [5, 5, 9, 9]}", items=items
    )
    project.write(
        "lang/de.yaml", "components: {cards: {items: {one: {name: Eins und mehr als das}}}}"
    )

    result = project.run("check")
    project.build("--lang", "de", "--dpi", 30)

    assert result.exit_code == 0
    assert '"Eins und mehr als das" on cards/one (language de) is set in 2.' in result.stderr
    assert "language en" not in result.stderr
    assert "is set in" not in project.stderr


@pytest.mark.parametrize("game", ["reef", "ruinous"])
def test_the_shipped_games_pass(game):
    loaded = load_project(ROOT / "cards_yaml" / game, Report())

    check_legibility(loaded)

    assert loaded.report.diagnostics == []

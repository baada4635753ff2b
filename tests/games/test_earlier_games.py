"""What users made with the first release's Ruinous and Reef: games in progress, and own copies."""

import gzip
import json
from pathlib import Path

import pytest

from tts_builder import Session, check_table, simulate
from tts_builder.building.assemble import draft_save
from tts_builder.diagnostics import InputError, Report
from tts_builder.diagnostics.faults import render
from tts_builder.load import load_project

RELEASED = Path(__file__).parents[1] / "released"


def played(game):
    """Four players, seed 7, and a few pieces moved by hand."""
    return json.loads(gzip.decompress((RELEASED / f"{game}.json.gz").read_bytes()))


def press(session, name, player, piece=None):
    session.call("playButton", {"name": name, "player": player, "piece": piece and piece.guid})
    session.settle()
    assert not session.call("setupStatus").get("problem")


def rows(session, name):
    return {color: one["rows"][name] for color, one in session.call("gameScores")["seats"].items()}


def updated(project, game):
    project.write("played.json", json.dumps(played(game)))
    result = project.run("update", game, "--save", "played.json", "--out", "updated.json")
    assert (result.exit_code, "warning" in result.stderr) == (0, False), result.stderr

    def read_asset(url):
        found = [*project.folder.glob(f"build/*/assets/{url.rpartition('/')[2]}")]
        return found[0].read_bytes() if found else None

    session = Session(project.folder / "updated.json", players=4, read_asset=read_asset)
    session.settle()
    return session


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [("ruinous", 3, {}), ("ruinous", 4, {"ego": "beginner"}), ("reef", 3, {"rules": "published"})],
)
def test_a_seed_keeps_its_draw(game, players, options):
    def draw(table):
        drawn = (
            piece for piece in table.pieces() if piece.component not in ("fate", "first_marker")
        )
        found = ((p.component, p.id, p.seat, p.place, p.spot, p.face, p.value) for p in drawn)
        return table.first_player, [*found]

    draft = draft_save(load_project(game, Report()))
    then = simulate(played(game), players=players, seed=11, options=options)
    now = simulate(
        draft.save, players=players, seed=11, options=options, read_asset=draft.read_asset
    )

    assert draw(now) == draw(then)


def test_ruinous_in_progress_gets_the_buttons_and_keeps_its_pool(project):
    session = updated(project, "ruinous")
    assert rows(session, "fate") == {"White": 0, "Red": 1, "Green": 0, "Blue": 2}
    assert rows(session, "cards") == {"White": 2, "Red": 1, "Green": 0, "Blue": 0}

    for name in ("move", "move", "resonate", "take_fate"):
        press(session, name, "White")

    assert rows(session, "fate") == {"White": 2, "Red": 1, "Green": 0, "Blue": 2}
    assert rows(session, "slots")["White"] > 0
    assert not any("last round" in message.text for message in session.messages)


def test_reef_in_progress_gets_the_buttons_and_keeps_its_points(project):
    session = updated(project, "reef")

    for spot in (1, 0):
        press(
            session,
            "take_card",
            "White",
            *session.table().pieces("cards", place="display", spot=spot),
        )

    assert rows(session, "points") == {"White": 6, "Red": 0, "Green": 0, "Blue": 0}


def own_copy(project, text, players=3, **options):
    """Set up a game that extends ours, and return it with all that the build has said."""
    project.game(text)
    report = Report()
    draft = draft_save(load_project(".", report))
    session = Session(draft.save, players=players, read_asset=draft.read_asset)
    assert check_table(session.setup(seed=1, options=options)) == []
    return session, render(report.diagnostics)


def test_an_owner_corrects_the_rule_of_a_card_a_region_and_a_row(project):
    session, said = own_copy(
        project,
        """
        extends: ruinous
        components:
          ego:
            items: [{id: crown_of_pride, score: 5 + wedges_won}]
          boards:
            items: [{id: dream_ruins, third_score: seat.number, fewest_wins: true}]
        setup:
          score: {wedges: 2 * wedges_won + 1}
        """,
        boards="beginner",
        ego="beginner",
    )
    table = session.table()
    session.move(
        table.pieces("ego", id="crown_of_pride")[0], table.at("die", "Red")[0].position[::2]
    )

    assert said == ""
    assert rows(session, "effects") == {"White": 1, "Red": 7, "Green": 3}
    assert rows(session, "wedges") == {"White": 1, "Red": 1, "Green": 1}
    assert session.call("gameScores")["winners"] == ["White"]


def test_regions_that_an_owner_has_typed_over_ours_do_not_score_by_our_rules(project):
    session, said = own_copy(
        project,
        """
        extends: ruinous
        components:
          boards:
            items:
              - id: stopped_clocktower
                regions:
                  - &own {name: Hall, slots: [1, 1, 1], timing: scoring, text: Gain 1 VP.}
                  - *own
                  - *own
        setup:
          buttons: {wish: [{take: 1, from: wishes, to: player.wishes}]}
        """,
    )
    press(session, "wish", "Red")

    assert said == ""
    assert rows(session, "effects") == {"White": 0, "Red": 0, "Green": 0}
    assert any("Game end effect of Stopped Clocktower" in one.text for one in session.messages)


def test_buttons_that_need_what_an_owners_cards_lack_are_left_out_with_a_note(project):
    project.image("scan.png", "B")
    ids = ", ".join(f"c{number}" for number in range(60))
    session, said = own_copy(
        project,
        f"""
        extends: reef
        components:
          cards: {{kind: card, face: scan.png, back: scan.png, tags: [card], items: [{ids}]}}
        rulebook: {{pages: {{}}}}
        """,
    )

    assert 'note: the inherited button "score_card" is left out' in said
    assert "error" not in said and "warning" not in said
    assert {one["name"] for one in session.call("gameButtons")} == {"refill"}
    assert rows(session, "points") == {"White": 0, "Red": 0, "Green": 0}


def test_a_slip_in_an_owners_own_rule_is_still_an_error(project):
    text = "extends: ruinous\ncomponents: {ego: {items: [{id: crown_of_pride, score: wedges_wno}]}}"

    with pytest.raises(InputError, match='did you mean "wedges_won"'):
        own_copy(project, text)

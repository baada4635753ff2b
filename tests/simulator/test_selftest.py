"""`tts-builder selftest`: its mod passes on the model, and notices each fact that is otherwise."""

import re
from dataclasses import fields, replace
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from PIL import Image
from support import run_cli

from tts_builder import Session
from tts_builder.selftest import mod
from tts_builder.simulator.facts import Facts
from tts_builder.simulator.save_file import SaveFile


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    result = run_cli("selftest", "--tts-dir", tmp_path_factory.mktemp("games") / "Tabletop Sim")
    assert result.exit_code == 0, result.stderr
    return Path(result.stdout.strip())


def started(save, seed=0, strict=True, **facts):
    file = replace(SaveFile.open(save, strict=strict), facts=Facts(**facts))
    session = Session(file, players=1, seed=seed)
    session.click("Start the self-test")
    session.settle()
    return session


def report(session):
    """Return each line's verdict and value, by its id."""
    [tab] = session.save()["TabStates"].values()
    lines = re.findall(r"(?m)^(\w+) (\w+) - [^\n]*?(?:: (.*?))?(?: \(expected.*)?$", tab["body"])
    return {id: (verdict, value) for verdict, id, value in lines}


def failed(session):
    return {id for id, (verdict, _) in report(session).items() if verdict == "FAIL"}


def answer_all(session, answer):
    while session.is_shown("yes"):
        session.click(answer(session))
        session.settle()


@pytest.mark.parametrize(("seed", "strict"), [*((seed, True) for seed in range(6)), (0, False)])
def test_it_passes_in_the_simulator_and_clears_up(save, seed, strict):
    session = started(save, seed, strict)
    answer_all(session, lambda _: "yes")

    assert {verdict for verdict, _ in report(session).values()} == {"ok", "note"}
    assert "error" not in str(report(session))
    assert (len(session.table().pieces()), session.warnings) == (1, [])
    assert "0 not, 0 skipped" in session.shown_text()


OPPOSITES = {
    "url_1": {"unread_urls": ("^file:",)},
    "url_tags": {"unread_urls": (r"^\{",)},
    "seed": {"numbers_are_doubles": False},
    "card_length": {"card_length": 3.15},
    "card_width": {"card_is_as_wide_as_its_cell": False},
    "round_card": {"round_card_length": 2.2},
    "hex_card": {"round_card_length": 2.65},
    "tile_depth": {"tile_length": 2.1},
    "die_edge": {"die_edge": 0.75},
    "mirror": {"mesh_is_mirrored": False},
    "collider_parts": {"collider_has_parts": False},
    "table_top": {"table_top": 1.0},
    "card_rest": {"card_rest": 0.072},
    "deck_rest": {"deck_rest_a_card": 0.006},
    "tile_rest": {"tile_origin_is_at_its_bottom": False},
    "die_rest": {"die_edge": 0.8},
    "bag_rest": {"bag_rest": 0},
    "dice": {"dice_have_our_values": False},
    "deck_order": {"first_card_is_top_when_face_down": False},
    "like_cards": {"like_cards_merge": False},
    "card_on_deck": {"opposed_card_joins_a_deck": True},
    "veto": {"veto_keeps_cards_apart": False},
    "deck_marks": {"decks_keep_marks": False},
    "bag_marks": {"bags_keep_marks": False},
    "chips": {"chips_stack": False},
    "stack_marks": {"stack_keeps_marks": False},
    "empty_seat": {"empty_seat_holds_cards": False},
}
DOUBTS = {
    "opposed_cards": "opposedCardsMerge",
    "deal_empty": "dealServesEmptySeats",
    "deal_turns": "dealTurnsLoneCardUp",
    "turn_empty": "turnGoesToEmptySeats",
    "global_first": "globalLoadsFirst",
    "condition": "conditionRunsAtOnce",
    "destroyed": "destroyedAreListed",
}


@pytest.mark.parametrize("probe", OPPOSITES)
def test_each_probe_fails_when_the_model_has_the_opposite_fact(save, probe):
    session = started(save, **OPPOSITES[probe])

    assert probe in failed(session)
    assert "error" not in report(session)[probe][1]


@pytest.mark.parametrize("probe", DOUBTS)
def test_what_the_script_does_not_rely_on_is_noted_either_way(save, probe):
    for holds, word in ((True, "yes"), (False, "no")):
        session = started(save, doubts={DOUBTS[probe]: holds})

        assert (report(session)[probe], failed(session)) == (("note", word), set())


def test_no_probe_and_no_fact_lacks_its_opposite(save):
    measured = {id for id, (verdict, _) in report(started(save)).items() if verdict != "skip"}
    opposed = {name for facts in OPPOSITES.values() for name in facts}

    assert {id for id in measured if not re.fullmatch(r"url_[2-9]", id)} == {*OPPOSITES, *DOUBTS}
    assert {fact.name for fact in fields(Facts)} - opposed == {"doubts", "hide_flag_holds_on_tiles"}


def test_each_form_of_url_is_told_apart_and_the_rest_use_one_that_works(save):
    forms = mod.url_forms(save.parent.parent / "tts-builder" / "selftest")
    for number, form in enumerate(forms, 1):
        session = started(save, unread_urls=(f"^{re.escape(form.prefix)}\\w+\\.",))
        values = [report(session)[f"url_{n}"][1] for n in range(1, len(forms) + 1)]

        unread = {n for n, one in enumerate(forms, 1) if n == number or "%20" in one.name}
        assert values == ["no" if n in unread else "yes" for n in range(1, len(forms) + 1)]
        assert failed(session) == ({"url_1"} if number == 1 else set())


@pytest.mark.parametrize("flag_holds", [True, False])
def test_a_player_who_can_read_a_face_down_tiles_name_fails_that_question(save, flag_holds):
    def by_looking(session):
        secret = session.table().pieces(name="Secret")
        return "no" if secret and secret[0].tells_name_to("White") else "yes"

    session = started(save, hide_flag_holds_on_tiles=flag_holds)
    answer_all(session, by_looking)

    assert failed(session) == (set() if flag_holds else {"hidden_name"})


def test_each_no_is_a_failure_and_a_second_run_starts_the_same_tab_afresh(save):
    session = started(save)
    asked = {id for id, (verdict, _) in report(session).items() if verdict == "skip"}
    answer_all(session, lambda _: "no")
    assert failed(session) == asked - {"tags_static"} != set()

    session.click("start")
    session.settle()
    assert failed(session) == set()


def test_the_report_names_no_folder_of_the_user(save):
    assert "Tabletop Sim" not in str(started(save).save()["TabStates"])


@pytest.mark.parametrize(
    ("folder", "prefixes"),
    [
        (PurePosixPath("/home/a"), {"file:///home/a/", "file:////home/a/", "/home/a/"}),
        (PurePosixPath("/s/pfx/drive_c/a"), {"file:///C:/a/", "file:///Z:/s/pfx/drive_c/a/"}),
        (PureWindowsPath("C:/a"), {"file:///C:/a/", "file:///C:\\a\\", "C:\\a\\"}),
    ],
)
def test_each_system_has_its_forms_after_the_one_that_builds_use(folder, prefixes, monkeypatch):
    monkeypatch.setattr(mod, "local_url", lambda path: f"ours:{path.name}")

    first, *others = (form.prefix for form in mod.url_forms(folder))

    assert (first, prefixes - set(others)) == ("ours:", set())


def test_it_installs_again_over_itself_but_not_over_a_users_save(save):
    tts = save.parent.parent
    assert run_cli("selftest", "--tts-dir", tts).stdout.strip() == str(save)
    with Image.open(save.with_suffix(".png")) as thumbnail:
        assert thumbnail.size == (256, 256)

    mine = tts.parent / "other" / "Saves" / save.name
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    assert run_cli("selftest", "--tts-dir", mine.parent).stdout.strip().endswith("-2.json")
    assert mine.read_text() == "mine"

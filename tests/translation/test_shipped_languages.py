"""The translations of Ruinous and Reef."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from support import pieces_in

from tts_builder.building.assemble import draft_save
from tts_builder.building.faults import check_faces
from tts_builder.diagnostics import Report
from tts_builder.diagnostics.faults import render
from tts_builder.load import load_project
from tts_builder.saves.urls import split_languages
from tts_builder.translation.audit import check_languages
from tts_builder.translation.choosing import languages_of

GAMES = Path(__file__).parents[2] / "cards_yaml"


@pytest.mark.parametrize(
    ("game", "admissions"),
    [("ruinous", {"ja": "言語モデル", "zh-Hans": "语言模型"}), ("reef", {"ro": "model de limbaj"})],
)
def test_translations_are_whole_and_fresh_fit_their_boxes_and_say_who_made_them(game, admissions):
    report = Report()
    project = load_project(GAMES / game, report)
    editions = check_languages(project, report)
    check_faces(replace(project, editions=editions))

    assert render(report.diagnostics) == ""
    assert languages_of(project) == ["en", *admissions]
    for translated, _ in editions:
        assert admissions[translated.language] in translated.notebook[-1].text


def test_ruinous_in_all_languages_leaves_no_english_in_the_other_players_tooltips():
    save = draft_save(load_project(GAMES / "ruinous", Report(), language="all")).save

    pieces = {piece["Memo"]: piece for piece in pieces_in(save)}
    assert (
        pieces["ego/gear_of_will"]["Nickname"] == "{en}Gear of Will{ja}意志の装具{zh-cn}意志之装具"
    )
    for piece in pieces.values():
        for text in filter(None, (piece["Nickname"], piece["Description"])):
            variants = split_languages(text)
            assert not re.search("[A-Za-z]", variants["ja"] + variants["zh-cn"]), text

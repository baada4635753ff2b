"""The Workshop's text in another language."""

import re

from tts_builder.publishing.description import workshop_description


def test_a_chinese_description_has_none_of_our_english(project):
    text = workshop_description(project.load("ruinous", language="zh-Hans"))

    rules = text.index("[h2]", text.index("[hr]"))
    ours = re.sub(r"\[.*?\]", "", text[text.index("[list]") : rules])
    assert "人数: 3–4" in ours and "随机 / 入门" in ours
    assert not re.search("[a-z]", ours)

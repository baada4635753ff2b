import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tts_builder.diagnostics import InputError
from tts_builder.model.base import InvalidValueError
from tts_builder.model.colors import parse_color
from tts_builder.model.units import parse_length
from tts_builder.model.values import to_json, to_value
from tts_builder.templating import evaluate, render, value_of

FIELDS = {"cost": to_value("007"), "share": to_value("25%"), "empty": "", "name": "{{ 1 + 1 }}"}


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("{{ cost }} {{ share }}", "007 25%"),
        ("{{ cost + 1 }} {{ cost / 7 }} {{ share * 8 }}", "8 1 2"),
        ("{{ cost ~ '!' }}{% if cost > 6 %} dear{% endif %}", "007! dear"),
        ("{{ name }} {{ name | upper }}", "{{ 1 + 1 }} {{ 1 + 1 }}"),
        ("[{{ empty }}{{ 'x' if empty }}] {# not a comment", "[] {# not a comment"),
        ("{{ 0.1 + 0.2 }}", "0.3"),
    ],
)
def test_values_are_drawn_as_typed_and_still_add_as_numbers(template, text):
    assert render(template, FIELDS, None) == text


@pytest.mark.parametrize(
    ("template", "value"),
    [("{{- cost }}", 7), ("{{- cost + 1 -}}", 8), ("{{ -cost }}", -7), ("{{-cost}}", -7)],
)
def test_a_mark_that_trims_space_is_no_minus(template, value):
    assert value_of(template, FIELDS, None) == value


def test_an_if_without_else_is_empty():
    assert value_of("{{ 'x' if empty }}", FIELDS, None) == ""


@pytest.mark.parametrize(
    "template", ["{{ cots }}", "{{ cots + 1 }}", "{% if cots > 1 %}{% endif %}"]
)
def test_a_misspelt_field_is_an_error(template):
    with pytest.raises(InputError, match='did you mean "cost"'):
        render(template, FIELDS, None)


@pytest.mark.parametrize(
    "template",
    [
        "{{ name.__class__ }}",
        "{{ name.format(1) }}",
        "{{ name.center(10**9) }}",
        "{{ cost.to_bytes(10**9) }}",
        "{{ name | attr('upper') }}",
        "{% include 'game.yaml' %}",
        "{% macro a() %}{{ a() }}{% endmacro %}{{ a() }}",
        "{{ 'a' * 10**10 }}",
        "{{ 9 ** 9 ** 9 }}",
        "{{ '%999999999d' % 1 }}",
        "{{ range(99999) | join('a' * 99999) }}",
        "{{ ('a' * 99999) | replace('a', 'a' * 99999) }}",
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "{% set a = 'aaaa' %}" + "{% set a = a ~ a %}" * 60,
        "{% set a = [1] %}" + "{% set a = [a, a] %}" * 60 + "{{ a }}",
        "{{ " + "(" * 3000 + " }}",
    ],
)
def test_a_template_can_neither_escape_nor_run_away(template):
    with pytest.raises(InputError):
        render(template, FIELDS, None)


WORDS = "cost name empty 1 0 - + * / ** % ~ ( ) [ ] { } , : . | 'a' if else not in length range int"


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join))
def test_any_expression_gives_a_value_or_one_of_our_errors(expression):
    try:
        evaluate(expression, FIELDS, None)
    except InputError as error:
        assert error.diagnostics[0].message


@settings(max_examples=300, derandomize=True)
@given(st.text("0123456789.-+e minptx#٣\n", max_size=9))
def test_any_length_or_colour_gives_a_value_or_one_of_our_errors(text):
    with contextlib.suppress(InvalidValueError):
        assert abs(parse_length(text)) <= 100_000
    with contextlib.suppress(InvalidValueError):
        assert len(parse_color(text)) == 4


@pytest.mark.parametrize("text", ["25.4", "25.4mm", "2.54cm", "1in", "72pt", "300px", "1 IN"])
def test_lengths_come_in_every_unit(text):
    assert parse_length(text) == pytest.approx(25.4)


def test_json_keeps_as_text_what_it_would_respell():
    typed = ["3", "2.5", "007", "1.10", "no", "true", "1,000"]

    assert to_json(to_value(typed)) == [3, 2.5, "007", "1.10", "no", True, "1,000"]

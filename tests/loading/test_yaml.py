import pytest

from tts_builder.diagnostics import InputError, Report
from tts_builder.source.yaml_reader import read_yaml


def read(text):
    report = Report()
    data = read_yaml(text if isinstance(text, bytes) else text.encode(), "a.yaml", report)
    report.stop_if_errors()
    return data


def test_scalars_stay_as_typed():
    assert read("[no, On, Null, 007, 089, '1', 1.10, 1:30, ~]") == (
        ["no", "On", "Null", "007", "089", "1", "1.10", "1:30", "~"]
    )


def test_each_value_knows_its_line_and_column():
    span = read("名前: 剣\r\nb:\r\n  - {c: word}\r\n")["b"][0]["c"].span

    assert (span.line, span.column, span.length, span.source_line) == (3, 9, 4, "  - {c: word}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_notepads_encodings_are_read(encoding):
    assert read("name: Épée".encode(encoding)) == {"name": "Épée"}


def test_merge_keys_give_way_to_own_keys():
    assert read("a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}")["b"] == {"x": "1", "y": "3"}


def test_a_doubled_key_gives_both_lines():
    with pytest.raises(InputError, match=r"(?s)given twice.*a.yaml:3:1.*a.yaml:1:1"):
        read("cost: 1\nname: x\ncost: 2")


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("a:\n\tb: 1", "indent with spaces"),
        ("text: Draw: then discard", 'holds ": " in quotes'),
        ("text: {{ name }}", 'text: "{{ name }}"'),
        ('art: "C:\\Users\\a.png"', "single quotes"),
        ('a: "open\nb: 1', "close this quote"),
        ("a: [1, 2\nb: 1", "close each"),
        ("a: *bold*", "quote text that starts with"),
        ("a: 1\n---\nb: 2", "more than one YAML document"),
        ("a: \x01", "control character"),
        ("name: Épée".encode("cp1252"), "encoding UTF-8"),
        ("[" * 99 + "]" * 99, "levels deep"),
        ("a: &a [*a]", "no anchor"),
    ],
)
def test_a_slip_gets_its_remedy(text, remedy):
    with pytest.raises(InputError) as caught:
        read(text)

    assert remedy in str(caught.value)
    assert "a.yaml:" in str(caught.value)


def test_aliases_cannot_multiply_without_bound():
    lines = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 10)}]" for n in range(1, 10)]

    with pytest.raises(InputError, match="expands to more than"):
        read("\n".join(["k0: &k0 x", *lines]))


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("a: 1\nb:\u00a02\nc: 3\n", "U+00A0"),
        ("a:\u00a01\nb: 2\n", "U+00A0"),
        ("a: 1\n名前\uff1a剣\nc: 3\n", "U+FF1A"),
        ("```yaml\na: 1\n```\n", "remove the ``` lines"),
    ],
)
def test_what_pasting_brings_along_is_named(text, remedy):
    with pytest.raises(InputError) as raised:
        read(text)

    assert remedy in str(raised.value)

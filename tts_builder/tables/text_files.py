"""A card file's bytes as text, and as data where it is YAML, JSON or TOML."""

import re
from pathlib import PurePath
from typing import Any

from tts_builder.diagnostics import InputError, LocatedList, Report, Span
from tts_builder.source.text import decode_text, span_at

DELIMITED_SUFFIXES = (".csv", ".tsv", ".tab", ".txt")
JSON_SUFFIXES = (".json", ".jsonl")
YAML_SUFFIXES = (".yaml", ".yml")
DATA_SUFFIXES = (*YAML_SUFFIXES, *JSON_SUFFIXES, ".toml")
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown")
_FENCE = r"(?m)^```\w*[ \t]*(?=\r?$)"
_OVERRIDE = 'save it as UTF-8, or name its encoding with --encoding, or "encoding" under "data"'


def table_text(data: bytes, file: str, encoding: str | None, report: Report) -> str:
    text = decode_text(data, file, report, encoding, remedy=_OVERRIDE).lstrip("\ufeff").rstrip("\0")
    if control := re.search(r"[\x00-\x08]", text):
        raise InputError(
            f"this file is not plain text: it holds the control character {ord(control[0]):#04x}",
            Span(file, text.count("\n", 0, control.start()) + 1),
            "remove it, or save the table from your spreadsheet as CSV (UTF-8), XLSX or ODS",
        )
    if (lost := text.find("\ufffd")) >= 0:
        report.warning(
            "a letter was lost here when this file was saved",
            span_at(text, lost, 1, file),
            "type the letter again, and save the file as UTF-8",
        )
    # What is copied from a chat or a web page often comes with its Markdown fence.
    return re.sub(_FENCE, "", text) if text.lstrip().startswith("```") else text


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_data(text: str, file: str, report: Report) -> Any:
    """Return located data. Several YAML documents are a list of cards, or of lists of them."""
    suffix = PurePath(file).suffix.lower()
    if suffix in JSON_SUFFIXES:
        from tts_builder.tables.json_reader import read_json

        return read_json(with_plain_line_ends(text), file, report)
    if suffix in YAML_SUFFIXES:
        from tts_builder.source.yaml_reader import read_yaml_documents

        documents = read_yaml_documents(text.encode(), file, report)
        if len(documents) == 1:
            return documents[0]
        lists = (one if isinstance(one, list) else [one] for one in documents)
        return LocatedList((entry for entries in lists for entry in entries), Span(file, 1))
    from tts_builder.tables.toml_reader import read_toml

    return read_toml(with_plain_line_ends(text), file)

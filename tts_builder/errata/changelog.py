"""A difference in words: for the terminal, as Markdown and as the Workshop's BBCode."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from tts_builder.errata.comparing import Change, Difference
from tts_builder.errata.snapshot import UNRELEASED
from tts_builder.saves.text import workshop_literal


class Detail(NamedTuple):
    """Something that was `old` and is `new`; or, with neither, just a remark."""

    label: str
    old: str = ""
    new: str = ""


class ChangelogEntry(NamedTuple):
    name: str
    remark: str = ""
    details: tuple[Detail, ...] = ()
    change: Change | None = None


def title(difference: Difference) -> str:
    if difference.new_version == UNRELEASED:
        return f"{difference.name}: changes since {difference.old_version}"
    return f"{difference.name} {difference.new_version}: changes since {difference.old_version}"


def _shown(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return " / ".join(text.splitlines()) or "(empty)"


def _details(change: Change) -> Iterator[Detail]:
    if change.former_key:
        yield Detail("id", change.former_key.partition("/")[2], change.key.partition("/")[2])
    for name, (old, new) in change.fields.items():
        yield Detail(name, _shown(old), _shown(new))
    if change.counts[0] != change.counts[1]:
        yield Detail("copies", *map(str, change.counts))
    if change.has_new_look and not change.fields:
        yield Detail("new look")


def sections(difference: Difference) -> Iterator[tuple[str, list[ChangelogEntry]]]:
    def whole(change: Change) -> ChangelogEntry:
        return ChangelogEntry(change.name, f"{change.item.count} x {change.key}", (), change)

    signs = {"+": "added", "-": "removed"}
    groups = {
        "Added": [whole(change) for change in difference.added],
        "Removed": [whole(change) for change in difference.removed],
        "Changed": [
            ChangelogEntry(c.name, c.key, tuple(_details(c)), c) for c in difference.changed
        ],
        "Setup": [ChangelogEntry(line, signs[sign]) for sign, line in difference.setup],
        "Notebook": [ChangelogEntry(page, "changed") for page in difference.notebook],
    }
    return ((heading, entries) for heading, entries in groups.items() if entries)


class Dialect(NamedTuple):
    """Format strings, and how users' text is kept from being read as markup."""

    escape: Callable[[str], str]
    title: str
    section: str
    entry: str
    details: str
    replacement: str
    remark: str


def _markdown_literal(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|~&#!])", r"\\\1", text)


def _terminal_literal(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


DIALECTS = {
    "text": Dialect(
        _terminal_literal,
        "\x1b[1m{}\x1b[0m\n",
        "\n\x1b[1m{}\x1b[0m\n{}",
        "  {} \x1b[2m({})\x1b[0m\n{}",
        "{}",
        "      {}: \x1b[31m{}\x1b[0m -> \x1b[32m{}\x1b[0m\n",
        "      {}\n",
    ),
    "markdown": Dialect(
        _markdown_literal,
        "# {}\n",
        "\n## {}\n\n{}",
        "- **{}** ({})\n{}",
        "{}",
        "  - {}: ~~{}~~ → {}\n",
        "  - {}\n",
    ),
    "bbcode": Dialect(
        workshop_literal,
        "[h1]{}[/h1]\n",
        "[h2]{}[/h2]\n[list]\n{}[/list]\n",
        "[*][b]{}[/b] ({})\n{}",
        "[list]\n{}[/list]\n",
        "[*]{}: [strike]{}[/strike] → {}\n",
        "[*]{}\n",
    ),
}


def changelog(difference: Difference, dialect_name: str) -> str:
    dialect = DIALECTS[dialect_name]
    escape = dialect.escape

    def entry_text(entry: ChangelogEntry) -> str:
        lines = "".join(
            (dialect.replacement if detail.new else dialect.remark).format(*map(escape, detail))
            for detail in entry.details
        )
        details = dialect.details.format(lines) if lines else ""
        return dialect.entry.format(escape(entry.name), escape(entry.remark), details)

    body = "".join(
        dialect.section.format(heading, "".join(map(entry_text, entries)))
        for heading, entries in sections(difference)
    )
    return dialect.title.format(escape(title(difference))) + (body or "\nNothing has changed.\n")

"""Change notes as text: for the terminal, as Markdown and as the Workshop's BBCode."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tts_builder.errata.notes import ChangelogEntry, Detail, Notes
from tts_builder.saves.text import workshop_literal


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
        "  {}\x1b[2m{}\x1b[0m\n{}",
        "{}",
        "      {}\x1b[31m{}\x1b[0m -> \x1b[32m{}\x1b[0m\n",
        "      {}\n",
    ),
    "markdown": Dialect(
        _markdown_literal,
        "# {}\n",
        "\n## {}\n\n{}",
        "- **{}**{}\n{}",
        "{}",
        "  - {}~~{}~~ → {}\n",
        "  - {}\n",
    ),
    "bbcode": Dialect(
        workshop_literal,
        "[h1]{}[/h1]\n",
        "[h2]{}[/h2]\n[list]\n{}[/list]\n",
        "[*][b]{}[/b]{}\n{}",
        "[list]\n{}[/list]\n",
        "[*]{}[strike]{}[/strike] → {}\n",
        "[*]{}\n",
    ),
}


def changelog(languages: Sequence[Notes], dialect_name: str) -> str:
    dialect = DIALECTS[dialect_name]
    return "\n".join(_text(notes, dialect, is_first=notes is languages[0]) for notes in languages)


def _text(notes: Notes, dialect: Dialect, *, is_first: bool) -> str:
    escape = dialect.escape

    def detail_text(detail: Detail) -> str:
        if not (detail.old or detail.new):
            return dialect.remark.format(escape(detail.label))
        label, old, new, _ = notes.plain(detail)
        return dialect.replacement.format(label and f"{escape(label)}: ", escape(old), escape(new))

    def entry_text(entry: ChangelogEntry) -> str:
        lines = "".join(map(detail_text, entry.details))
        details = dialect.details.format(lines) if lines else ""
        remark = entry.remark and f" ({escape(entry.remark)})"
        return dialect.entry.format(escape(entry.name), remark, details)

    body = "".join(
        dialect.section.format(escape(heading), "".join(map(entry_text, entries)))
        for _, heading, entries in notes.sections()
    )
    title = notes.title if is_first else f"{notes.title} ({notes.say('language')})"
    return dialect.title.format(escape(title)) + (body or f"\n{escape(notes.say('nothing'))}\n")

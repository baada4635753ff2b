"""The options that `print`, `box` and `export` share, and lengths on the command line."""

import re
from collections.abc import Callable
from typing import Any

import click

from tts_builder.cli.common import Command
from tts_builder.diagnostics import listed
from tts_builder.printing.options import (
    DEFAULT_MARGIN_MM,
    LARGEST_PAPER_MM,
    PAPERS_MM,
    SMALLEST_PAPER_MM,
    Versions,
)

LONGEST_SPACE_MM = 100


def _millimetres(text: str) -> float:
    from tts_builder.model.base import InvalidValueError
    from tts_builder.model.units import parse_length

    try:
        return parse_length(text)
    except InvalidValueError as error:
        raise click.BadParameter(f"{error}: {error.help}") from None


def space(_context: click.Context, _parameter: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    if not 0 <= (length := _millimetres(text)) <= LONGEST_SPACE_MM:
        raise click.BadParameter(f"give a length from 0 to {LONGEST_SPACE_MM} mm")
    return length


def offset(_context: click.Context, _parameter: click.Parameter, text: str | None) -> Any:
    if text is None:
        return None
    if len(parts := text.split(",")) != 2:
        raise click.BadParameter("give two lengths, right and down, such as 1.5,-0.5")
    return tuple(map(_millimetres, parts))


def paper(_context: click.Context, _parameter: click.Parameter, text: str) -> tuple[float, float]:
    if size := PAPERS_MM.get(text.lower()):
        return size
    match = re.fullmatch(r"([\d.]+) ?([a-z]{2})? ?[x×] ?([\d.]+) ?([a-z]{2})?", text.lower())
    if not match:
        raise click.BadParameter(f"give {listed(PAPERS_MM, 'or')}, or a size such as 12x18in")
    width = _millimetres(match[1] + (match[2] or match[4] or ""))
    height = _millimetres(match[3] + (match[4] or ""))
    if min(width, height) < SMALLEST_PAPER_MM or max(width, height) > LARGEST_PAPER_MM:
        raise click.BadParameter(
            f"each side must be {SMALLEST_PAPER_MM} to {LARGEST_PAPER_MM} mm, and this is "
            f"{width:g} x {height:g} mm; for inches, add the unit, as in 12x18in"
        )
    return width, height


def refuse_all_languages(language: str | None) -> None:
    if language == "all":
        raise click.BadParameter("give one language at a time", param_hint="--lang")


def changed_options(command: Command) -> Command:
    """Add the options of a swap sheet, which `take_versions` takes out again."""
    to = click.option(
        "--to", "new", metavar="V", help="The release to reach.  [default: the source]"
    )
    since = click.option(
        "--from", "old", metavar="V", help="The release on paper.  [default: the last one]"
    )
    text = "Only what changed since the last release or, with none, since the last run."
    return click.option("--changed", is_flag=True, help=text)(since(to(command)))


def take_versions(given: dict[str, Any]) -> Versions | None:
    versions = Versions(given.pop("old"), given.pop("new"))
    if given.pop("changed"):
        return versions
    if any(versions):
        raise click.UsageError("--from and --to are for a swap sheet: add --changed")
    return None


def length_option(
    name: str, text: str, default: float | None = None
) -> Callable[[Command], Command]:
    shown = None if default is None else f"{default:g}"
    return click.option(
        name, callback=space, default=shown, show_default=True, metavar="MM", help=text
    )


paper_option = click.option(
    "--paper",
    default="a4",
    callback=paper,
    metavar="SIZE",
    help="a4, letter, a3, a5, legal, tabloid, or a size such as 320x450 or 12x18in.  [default: a4]",
)
margin_option = length_option("--margin", "What the printer cannot reach.", DEFAULT_MARGIN_MM)
except_option = click.option(
    "--except", "excluded", multiple=True, metavar="ID", help="Leave out this id or component."
)
only_option = click.option(
    "--only", multiple=True, metavar="ID", help="Only this id, component/id or component."
)
endless_option = click.option(
    "--endless",
    type=click.IntRange(1),
    metavar="N",
    help="Copies of each item of an endless supply.  [default: by the number of players]",
)

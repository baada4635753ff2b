"""`tts-builder diff`."""

from pathlib import Path
from typing import Any

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report

_FORMATS = {".md": "markdown", ".html": "html", ".htm": "html", ".json": "json"}


@click.command()
@common.game_argument
@click.option("--from", "old", metavar="V", help="A release.  [default: the last one]")
@click.option("--to", "new", metavar="V", help="A later release.  [default: the source]")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "markdown", "bbcode", "html"]),
    help="By default text, or what the name of --out suggests.",
)
@common.json_option
@click.option("--out", type=common.FILE, metavar="FILE", help="Write to a file.")
@common.language_option
@common.source_options
@common.reporting
def command(
    game: str,
    old: str | None,
    new: str | None,
    form: str | None,
    as_json: bool,
    out: Path | None,
    report: Report,
    **reading: Any,
) -> None:
    """Show what changed in GAME since its last release, or between two releases.

    Changes to translations follow those of the source. --lang gives the whole notes in one
    language, or with all in each.

    \b
    Examples:
      tts-builder diff
      tts-builder diff --out changes.html
      tts-builder diff --from 1.0 --to 1.1 --format bbcode
    """
    from tts_builder.errata.diffing import diff_text, write_diff

    if as_json and form not in (None, "json"):
        raise click.UsageError("--json and --format both set the format: give one of them")
    form = "json" if as_json else form or _FORMATS.get(out.suffix.lower() if out else "", "text")
    language = reading.pop("language")
    project = common.load(game, report, **reading)
    text = diff_text(project, old, new, form, language)
    common.show(report)
    if out:
        write_diff(project, click.unstyle(text), out)
        click.echo(out)
    else:
        # What is meant for a file is UTF-8, whatever the console's encoding.
        click.echo(text if form == "text" else text.encode(errors="replace"), nl=False)

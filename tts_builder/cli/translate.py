"""`tts-builder translate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tts_builder.cli import common
from tts_builder.diagnostics import InputError, Report, Span, counted

if TYPE_CHECKING:
    from tts_builder.loading.project import Project


@click.command()
@common.game_argument
@click.option("--lang", "language", metavar="CODE", help="The language, such as de or zh-Hans.")
@click.option("--out", type=common.FILE, help="Export to this .xlsx or .csv file.")
@click.option("--from", "filled", type=common.FILE, help="Take this spreadsheet back.")
@click.option("--accept", is_flag=True, help="Record that the translations suit today's source.")
@click.option("--only", multiple=True, metavar="KEY", help="Accept only this key; * is a wildcard.")
@common.source_options
@common.reporting
def command(
    game: str,
    language: str | None,
    out: Path | None,
    filled: Path | None,
    accept: bool,
    only: tuple[str, ...],
    report: Report,
    **reading: Any,
) -> None:
    """Export a language of GAME as a spreadsheet, or take one back into lang/CODE.yaml.

    With none of --out, --from and --accept, show how far each language has come.

    \b
    Examples:
      tts-builder translate --lang de --out de.xlsx
      tts-builder translate --from de.xlsx
      tts-builder translate --lang de --accept --only "units/scout.*"
    """
    if sum(map(bool, (out, filled, accept))) > 1:
        raise click.UsageError("give only one of --out, --from and --accept")
    if only and not accept:
        raise click.UsageError("--only goes with --accept")
    if (out or accept) and not language:
        raise click.UsageError("say which language, as in --lang de")
    project = common.load(game, report, **reading)
    if filled:
        lines = [_take_back(project, language, filled)]
    elif out:
        lines = [_export(project, str(language), out)]
    elif accept:
        lines = [_accept(project, str(language), only)]
    else:
        lines = _progress(project, language)
    common.show(report)
    for line in lines:
        click.echo(line)


def _export(project: "Project", language: str, out: Path) -> str:
    from tts_builder.storage.names import shown_path
    from tts_builder.translation.spreadsheet import export
    from tts_builder.translation.updating import open_language

    texts, missing, stale = export(project, open_language(project, language), out)
    common.say(f"{counted(texts, 'text')}: {missing:,} missing, {stale:,} stale")
    return shown_path(out)


def _take_back(project: "Project", language: str | None, filled: Path) -> str:
    from tts_builder.storage.names import shown_path
    from tts_builder.translation.spreadsheet import read_sheet, take_back
    from tts_builder.translation.updating import open_language, own_file

    project.source.refuse_if_installed()
    sheet, span = read_sheet(filled, project.report), Span(shown_path(filled))
    if not (language := language or sheet.language):
        raise InputError("this sheet does not name its language", span, "give it, as in --lang de")
    catalog = open_language(project, language)
    if sheet.language not in (None, catalog.code):
        message = f"this sheet is for {sheet.language}, not {catalog.code}"
        raise InputError(message, span, 'correct --lang, or the header of its "translation"')
    common.say(f"{counted(take_back(project, catalog, sheet), 'text')} taken")
    return shown_path(own_file(project, catalog.code))


def _accept(project: "Project", language: str, only: tuple[str, ...]) -> str:
    from tts_builder.storage.names import shown_path
    from tts_builder.translation.choosing import languages_of
    from tts_builder.translation.finding import choose
    from tts_builder.translation.updating import accept, open_language, own_file

    project.source.refuse_if_installed()
    catalog = open_language(project, choose(language, languages_of(project)))
    common.say(f"{counted(accept(project, catalog, only), 'text')} accepted")
    return shown_path(own_file(project, catalog.code))


def _progress(project: "Project", language: str | None) -> list[str]:
    from tts_builder.translation.choosing import languages_of
    from tts_builder.translation.finding import choose
    from tts_builder.translation.updating import open_language

    codes, lines = languages_of(project), []
    for code in [choose(language, codes)] if language else codes:
        if code == codes[0]:
            lines.append(f"{code}: the source")
            continue
        catalog = open_language(project, code)
        done, missing, stale = len(catalog.texts), len(catalog.missing()), len(catalog.stale())
        lines.append(f"{code}: {done:,} translated, {missing:,} missing, {stale:,} stale")
    return lines

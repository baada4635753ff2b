"""What the commands share: options, the printing of faults, and progress bars."""

import contextlib
import functools
import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tts_builder.cli.help_sections import LoneOption
from tts_builder.diagnostics import Report, counted
from tts_builder.source.options import TableOptions

if TYPE_CHECKING:
    from tts_builder.building.options import BuildOptions
    from tts_builder.loading.project import Project
    from tts_builder.source.locating import Source

Command = TypeVar("Command", bound=Callable[..., Any])
QUIET_SECONDS = 0.7  # Work that is over sooner shows no bar, and does not pay for loading one.

FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)


def complete_game(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    from tts_builder.source.locating import shipped_games

    games = [CompletionItem(name) for name in shipped_games() if typed and name.startswith(typed)]
    return games or [CompletionItem(typed, type="file")]


def _web_address(_context: click.Context, _parameter: click.Parameter, url: str | None) -> Any:
    if url and (not url.lower().startswith(("http://", "https://")) or set(url) & set("{} \n")):
        raise click.BadParameter("give a URL, such as https://example.org/my-game")
    return url


def pairs(_context: click.Context, _parameter: click.Parameter, given: list[str]) -> dict[str, str]:
    for text in given:
        if "=" not in text:
            raise click.BadParameter(f'write "{text}" as KEY=VALUE')
    return {key.strip(): value.strip() for key, _, value in (text.partition("=") for text in given)}


def resolution_option(text: str, default: int | None = None) -> Callable[[Command], Command]:
    dots = click.IntRange(20, 1200)
    return click.option("--dpi", type=dots, default=default, metavar="N", help=text)


game_argument = click.argument("game", default=".", shell_complete=complete_game)
language_option = click.option(
    "--lang", "language", metavar="CODE", help="The language; by default that of the source."
)
out_folder_option = click.option(
    "--out", type=FOLDER, metavar="DIR", help="The build's folder.  [default: build/<game>]"
)
base_url_option = click.option(
    "--base-url",
    metavar="URL",
    callback=_web_address,
    help="Where the assets will be hosted; by default they are local files.",
)
dpi_option = resolution_option("Resolution.  [default: 300, and less for large pieces]")
tts_folder_option = click.option(
    "--tts-dir", type=FOLDER, metavar="DIR", help="TTS's folder, if it is not in the usual place."
)
component_option = click.option(
    "--component", metavar="NAME", help="Only this component, as a Saved Object for any table."
)
png_option = click.option(
    "--png", is_flag=True, help="Write lossless sheets, which are larger and slower."
)
allow_option = click.option(
    "--allow", type=FOLDER, multiple=True, metavar="DIR", help="Let the game read DIR too."
)
draft_option = click.option(
    "--draft", is_flag=True, help="Warn of overflow and missing art, and go on."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

_TABLE_OPTIONS = {
    "sheet": ("NAME", "The workbook's sheet."),
    "encoding": ("NAME", "The table's encoding."),
    "separator": ("CHAR", "What separates its cells."),
    "header": ("ROW", "Its header's row, or none."),
    "name": ("COLUMN", "Its column of names, or none."),
    "count": ("COLUMN", "Its column of copies, or none."),
    "skip": ("ROWS", "Its rows or files to leave out; none keeps all."),
    "where": ("CONDITION", "Only its rows that meet this."),
    "formatting": ("none", "Ignore the bold and italics in its cells."),
    "grid": ("10x7", "The columns and rows of a sheet of cards, or none."),
    "template": ("SVG", "The cards' design."),
    "size": ("63x88", "The cards' size, in mm."),
    "fit": ("HOW", "How their pictures fit: cover, contain or stretch."),
}


def source_options(command: Command) -> Command:
    """Add the options on how to read a game. The command passes them on as `**reading`."""
    return draft_option(table_options(command))


def table_options(command: Command) -> Command:
    for key, (metavar, text) in reversed(_TABLE_OPTIONS.items()):
        command = click.option(f"--{key}", cls=LoneOption, metavar=metavar, help=text)(command)
    return allow_option(command)


def is_given(name: str) -> bool:
    """Tell an option that was typed from one that has its default."""
    source = click.get_current_context().get_parameter_source(name)
    return source is click.core.ParameterSource.COMMANDLINE


def build_options(
    *, allow: tuple[Path, ...] = (), png: bool = False, **others: Any
) -> "BuildOptions":
    from tts_builder.building.options import BuildOptions

    table = TableOptions(*(others.pop(key, None) for key in TableOptions._fields))
    allowed = tuple(path.resolve() for path in allow)
    return BuildOptions(allow=allowed, table=table, image_format="png" if png else "jpg", **others)


def warn_of_flags_for_a_game(reading: dict[str, Any], report: Report) -> None:
    """A save is read as it stands, whatever `source_options` and `language` say."""
    for name in (name for name, value in reading.items() if value):
        flag = "--lang" if name == "language" else f"--{name}"
        report.warning(f"{flag} is for a game, and does nothing to a save", None, "leave it out")


def source_of(game: str) -> "Source":
    from tts_builder.source.locating import find_source

    return find_source(game)


def load(game: str, report: Report, **reading: Any) -> "Project":
    """Load GAME by `source_options` and `language`, or stop with every fault that it has."""
    from tts_builder.building.entry import load_for_build

    return load_for_build(source_of(game), build_options(**reading), report)


def reporting(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command a `report`; print it at the end, and exit with 1 if it holds an error."""

    @functools.wraps(command)
    def run(*args: Any, **kwargs: Any) -> None:
        report = Report()
        try:
            with report.catching():
                command(*args, report=report, **kwargs)
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            report.error(f"{place}{error.strerror or error}", None)
        except UnicodeEncodeError as error:
            if error.encoding == "utf-8":
                raise
            message = f"this system's encoding, {error.encoding}, cannot hold {error.object!a}"
            report.error(message, None, "set the environment variable PYTHONUTF8 to 1")
        except MemoryError:
            report.error("there is not enough memory", None, "use smaller images or a lower --dpi")
        show(report)
        if report.errors:
            raise click.exceptions.Exit(1)

    return run


def show(report: Report) -> None:
    """Print what has not been printed yet. Call it before a result, so that the result is last."""
    if diagnostics := report.take_unshown():
        from tts_builder.diagnostics.faults import render

        color = sys.stderr.isatty() and "NO_COLOR" not in os.environ
        click.echo(render(diagnostics, color=color) + "\n", err=True)
        if len(errors := [found for found in diagnostics if found.severity == "error"]) > 1:
            say(f"Stopped by {counted(len(errors), 'error')}.")


def say(message: str) -> None:
    """Tell of progress, which is not part of the result."""
    click.echo(message, err=True)


def echo_json(data: Any) -> None:
    """Print one line of JSON. It is ASCII, so that it comes through any console's encoding."""
    click.echo(json.dumps(data))


@contextlib.contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with the steps just done. In a pipe nothing is shown."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    import threading

    started, done, lock = time.monotonic(), 0, threading.Lock()
    bar: Any = None
    with contextlib.ExitStack() as stack:

        def advance(steps: int) -> None:
            nonlocal bar, done
            with lock:
                done += steps
                if bar is None and time.monotonic() - started > QUIET_SECONDS:
                    from rich.console import Console
                    from rich.progress import Progress

                    console = Console(stderr=True)
                    bar = stack.enter_context(
                        Progress(console=console, transient=True, redirect_stdout=False)
                    )
                    bar.add_task(label, total=total)
                if bar is not None:
                    bar.update(bar.task_ids[0], completed=done)

        yield advance

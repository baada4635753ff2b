"""The `tts-builder` command. Each subcommand is a module here, loaded only when it is run."""

import atexit
import gc
import importlib
import io
import os
import sys

import click

from tts_builder.cli.help_sections import SectionedCommand
from tts_builder.version import __version__

# With their summaries, so that --help loads none of them.
_JOBS = {
    "Design a game": {
        "new": "Start a game of your own.",
        "watch": "Rebuild on every change, with a preview in the browser.",
        "check": "Find mistakes in a game or a save.",
        "list": "List the components and their items.",
        "pull": "Fetch the game's linked tables.",
        "translate": "Export a language as a spreadsheet, or take one back.",
        "schema": "Print the JSON Schema of the game file, for editors.",
    },
    "Play it in TTS": {
        "build": "Make the sheets and the TTS save.",
        "simulate": "Run the setup without TTS, and show the table.",
        "install": "Put the mod into TTS's own folder.",
        "selftest": "Install a mod that tests TTS itself.",
    },
    "Put it on paper": {
        "print": "Make a print-and-play PDF.",
        "rulebook": "Typeset the rules as a PDF.",
        "box": "Make a tuck box for the cards.",
        "export": "Write one image per face, for a print shop.",
    },
    "Share it": {
        "publish": "Fill a folder for a web host, with Workshop text and picture.",
        "cloud": "Record the Steam Cloud URLs of an uploaded save.",
    },
    "Correct it": {
        "release": "Record this version, for errata to be compared with.",
        "diff": "Show what changed since a release.",
        "update": "Bring a game in progress up to date.",
        "clean": "Remove outputs that nothing uses any more.",
    },
    "Take over a mod": {
        "import": "Turn a TTS save into a game.",
        "mend": "Mend the dead URLs of an imported mod.",
    },
}
COMMANDS = {name: summary for job in _JOBS.values() for name, summary in job.items()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]  # Not list(): once loaded, the module of `list` has that name here.

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return SectionedCommand(
            cmd_name,
            callback=command.callback,
            params=command.params,
            help=command.help,
            short_help=COMMANDS[cmd_name],
        )

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from tts_builder.diagnostics import suggest

            ctx.fail(f'there is no command "{args[0]}": {suggest(args[0], COMMANDS, "see --help")}')
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for job, commands in _JOBS.items():
            with formatter.section(job):
                formatter.write_dl([(name.ljust(width), text) for name, text in commands.items()])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="tts-builder")
def cli() -> None:
    """Turn YAML and spreadsheets into Tabletop Simulator mods that set themselves up.

    \b
    Examples:
      tts-builder build ruinous
      tts-builder build cards.csv
      tts-builder new my-game
    """


def _tune_process() -> None:
    # Most objects last as long as the command, so looking for cycles among them is wasted.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Once it has freed a block this large, glibc keeps smaller ones for reuse. Otherwise it
    # gives each card's pixels back to the system, and every page of the next must be faulted in.
    bytes(31 * 2**20)
    # A picture larger than that is then one block, which goes back to the system when it is freed.
    os.environ.setdefault("PILLOW_BLOCK_SIZE", "256m")
    # Spares a search through every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")


def main() -> None:
    _tune_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that is not UTF-8 must not turn a card's name into a crash.
            stream.reconfigure(errors="backslashreplace")
    cli(prog_name="tts-builder")

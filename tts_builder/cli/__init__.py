"""The `tts-builder` command. Each subcommand is a module here, loaded only when it is run."""

import atexit
import gc
import importlib
import io
import os
import sys

import click

from tts_builder.version import __version__

# With their summaries, so that --help loads none of them.
COMMANDS = {
    "new": "Start a game of your own.",
    "build": "Make the sheets and the TTS save.",
    "check": "Find mistakes in a game or a save.",
    "list": "List the components and their items.",
    "simulate": "Run the setup without the game, and show the table.",
    "watch": "Rebuild on every change, with a preview in the browser.",
    "install": "Put the mod into TTS's own folder.",
    "selftest": "Install a mod that tests TTS itself.",
    "print": "Make a print-and-play PDF.",
    "rulebook": "Typeset the rules as a PDF.",
    "box": "Make a tuck box for the cards.",
    "export": "Write one image a face, for a print shop.",
    "pull": "Fetch the game's linked tables.",
    "translate": "Export a language as a spreadsheet, or take one back.",
    "release": "Record this version, for errata to be compared with.",
    "diff": "Show what changed since a release.",
    "update": "Bring a game in progress up to date.",
    "clean": "Remove outputs that nothing uses any more.",
    "publish": "Fill a folder for a web host, with Workshop text and picture.",
    "cloud": "Record the Steam Cloud URLs of an uploaded save.",
    "import": "Turn a TTS save into a game.",
    "mend": "Mend the dead links of an imported mod.",
    "schema": "Print the JSON Schema of the game file, for editors.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]  # Not list(): once loaded, the module of `list` has that name here.

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        command.name, command.short_help = cmd_name, COMMANDS[cmd_name]
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from tts_builder.diagnostics import suggest

            ctx.fail(f'there is no command "{args[0]}": {suggest(args[0], COMMANDS, "see --help")}')
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([*COMMANDS.items()])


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
    # Spares a search through every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")


def main() -> None:
    _tune_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that is not UTF-8 must not turn a card's name into a crash.
            stream.reconfigure(errors="backslashreplace")
    cli(prog_name="tts-builder")

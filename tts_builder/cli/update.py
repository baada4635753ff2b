"""`tts-builder update`."""

from pathlib import Path
from typing import Any

import click

from tts_builder.cli import common
from tts_builder.diagnostics import InputError, Report, counted


@click.command()
@common.game_argument
@click.option("--save", required=True, type=common.FILE, metavar="IN.json", help="A saved game.")
@click.option("--out", required=True, type=common.FILE, metavar="OUT.json", help="The new save.")
@common.tts_folder_option
@common.source_options
@common.reporting
def command(
    game: str, save: Path, out: Path, tts_dir: Path | None, report: Report, **reading: Any
) -> None:
    """Give the pieces in a saved game of GAME their current faces and words.

    Positions, deck orders and the players' own objects stay as they are. A save that is not
    here is sought in TTS's Saves folder, and the new one then goes there too.

    \b
    Example:
      tts-builder update --save TS_Save_12.json --out TS_Save_13.json
    """
    from tts_builder.building.entry import load_for_build
    from tts_builder.building.output import OutputFolder, default_folder
    from tts_builder.errata.updating import Played, as_stamped, update
    from tts_builder.saves.soundness import read_sound_save
    from tts_builder.saves.stamp import find_stamp

    if not save.exists() and (saves := _saves_holding(save, tts_dir)):
        save, out = saves / save, saves / out if out == Path(out.name) else out
    data = read_sound_save(save)
    if out.exists() and out.samefile(save):
        raise InputError("update never overwrites its input", None, "give --out another name")
    if out.is_file() and (held := out.read_bytes()).strip() and b'"ObjectStates"' not in held:
        raise InputError(f"{out} is there already, and is no save", None, "give --out another name")
    played = Played(save, data, find_stamp(data, str(save)))
    if out.is_file() and held.strip() and _is_another_game(out, data):
        message = f"{out} is there already, and is another saved game"
        raise InputError(message, None, "give --out another name")
    source = common.source_of(game)
    options = as_stamped(common.build_options(**reading), played.stamp)
    project = load_for_build(source, options, report)
    output = OutputFolder(default_folder(source.id))
    patched = update(project, played, out, options, output, common.progress)
    common.show(report)
    updated = f"Updated {patched.changed.total():,} of {counted(patched.matched, 'piece')}"
    why = ", counting any that share a sheet with a changed card" if patched.changed else ""
    common.say(f"{updated}{why}.")
    click.echo(out)


def _saves_holding(save: Path, tts_dir: Path | None) -> Path | None:
    from tts_builder.publishing.game_folder import find_game_folder, usual_folders

    folders = [find_game_folder(tts_dir)] if tts_dir else usual_folders()
    saves = (folder / "Saves" for folder in folders)
    return next((folder for folder in saves if (folder / save).is_file()), None)


def _is_another_game(out: Path, played: dict[str, Any]) -> bool:
    """TTS numbers its saves, so the next number may be taken. It also notes when it saved each."""
    from tts_builder.saves.reading import read_save

    there = read_save(out)
    return any(there.get(key) != played.get(key) for key in ("SaveName", "Date", "EpochTime"))

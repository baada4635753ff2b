"""One run of `simulate`: a game or a save, set up once or for many seeds."""

import io
from collections.abc import Iterator
from pathlib import Path

from tts_builder.building.entry import build_game, load_for_build
from tts_builder.building.options import BuildOptions
from tts_builder.diagnostics import InputError, Report
from tts_builder.simulator.invariants import check_table
from tts_builder.simulator.running import Runner
from tts_builder.simulator.save_file import SaveFile
from tts_builder.simulator.scenarios import reproduction, with_reproduction
from tts_builder.simulator.table import Table
from tts_builder.source.locating import Source
from tts_builder.storage.ledger import claim_output
from tts_builder.work import Progress


def save_of(
    source: Source, options: BuildOptions, report: Report, progress: Progress, *, is_drawn: bool
) -> SaveFile:
    """Return a game's save. Unless `is_drawn`, it has no images, and nothing is written."""
    if is_drawn:
        return SaveFile.open(build_game(source, None, options, report, progress).save)
    from tts_builder.building.assemble import draft_save

    return SaveFile.open(*draft_save(load_for_build(source, options, report)))


def set_up_tables(
    file: SaveFile,
    name: str,
    players: int | None,
    seeds: range,
    options: dict[str, str],
    report: Report,
) -> Iterator[Table]:
    """Yield a table for each seed, and report on the first. `name` is GAME as it was typed."""
    if players is None:
        players = min((file.stamp["players"] if file.stamp else []) or [1])
    runner, seed = Runner(file), seeds.start
    try:
        for table in runner.run_many(players, seeds, options):
            if seed == seeds.start:
                report.add(*runner.caveats(), *check_table(table))
            yield table
            seed += 1
    except InputError as error:
        if seed == seeds.start:
            raise
        again = reproduction(name, players, seed, options)
        raise InputError.of(with_reproduction(error.diagnostics, again)) from None


def write_picture(table: Table, path: Path) -> None:
    from PIL import Image

    from tts_builder.simulator.picture.drawing import draw_table

    ledger, data = claim_output(path, "picture", _is_picture), io.BytesIO()
    image_format = Image.registered_extensions()[path.suffix.lower()]
    draw_table(table.save(), table.file.read_asset).save(data, image_format, quality=92)
    ledger.write({path: data.getvalue()})


def _is_picture(path: Path) -> bool:
    return path.read_bytes().startswith((b"\x89PNG", b"\xff\xd8", b"RIFF"))

"""One run of `simulate`: a game or a save, set up once or for many seeds."""

import io
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from tts_builder.building.entry import held_build, load_for_build
from tts_builder.building.options import BuildOptions
from tts_builder.bundling.source_map import SourceMap
from tts_builder.diagnostics import InputError, Report
from tts_builder.saves.reading import SaveObject
from tts_builder.simulator.running import Runner
from tts_builder.simulator.save_file import SaveFile
from tts_builder.simulator.scenarios import Findings, faults_of, reproduction, with_reproduction
from tts_builder.simulator.table import Table
from tts_builder.source.locating import Source
from tts_builder.storage.ledger import claim_output
from tts_builder.work import Progress


def save_of(
    source: Source,
    options: BuildOptions,
    report: Report,
    progress: Progress,
    *,
    is_drawn: bool,
    strict: bool | None,
) -> tuple[SaveFile, SourceMap]:
    """Return a game's save. Unless `is_drawn`, it has no images, and nothing is written."""
    from tts_builder.building.assemble import assemble, draft_save

    held = held_build(source, None, options, report, progress) if is_drawn else nullcontext()
    with held as built:
        project = load_for_build(source, options, report)
        blueprint = assemble(project, BuildOptions())
        save, read_asset = (built.save, None) if built else draft_save(project, blueprint)
        return SaveFile.open(save, read_asset, strict), blueprint.sources


def set_up_tables(
    file: SaveFile,
    name: str,
    players: int | None,
    seeds: range,
    options: dict[str, str],
    report: Report,
) -> Iterator[Table]:
    """Yield a table for each seed, and report on each. `name` is GAME as it was typed."""
    if players is None:
        players = min((file.stamp["players"] if file.stamp else []) or [1])
    runner, seed, findings, failed = Runner(file), seeds.start, Findings(name, report), 0
    try:
        for table in runner.run_many(players, seeds, options):
            found = faults_of(table)
            failed += any(one.severity == "error" for one in found)
            if seed == seeds.start:
                report.add(*runner.caveats())
            if len(seeds) == 1:
                report.add(*found)
            else:
                findings.add(found, players, seed, options)
            yield table
            seed += 1
    except InputError as error:
        if seed == seeds.start:
            raise
        again = reproduction(name, players, seed, options)
        raise InputError.of(with_reproduction(error.diagnostics, again)) from None
    if failed and len(seeds) > 1:
        report.note(f"{failed:,} of {len(seeds):,} tables have an error")


def write_picture(save: SaveObject, file: SaveFile, path: Path) -> None:
    from PIL import Image

    from tts_builder.simulator.picture.drawing import draw_table

    ledger, data = claim_output(path, "picture", _is_picture), io.BytesIO()
    image_format = Image.registered_extensions()[path.suffix.lower()]
    draw_table(save, file.read_asset).save(data, image_format, quality=92)
    ledger.write({path: data.getvalue()})


def _is_picture(path: Path) -> bool:
    return path.read_bytes().startswith((b"\x89PNG", b"\xff\xd8", b"RIFF"))

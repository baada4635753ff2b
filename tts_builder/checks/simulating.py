"""One run of `simulate`: a game or a save, set up once or for many seeds."""

import io
from collections.abc import Callable
from contextlib import closing, nullcontext
from pathlib import Path
from typing import NamedTuple, TypeVar

from tts_builder.building.entry import held_build, load_for_build
from tts_builder.building.options import BuildOptions
from tts_builder.bundling.source_map import SourceMap
from tts_builder.diagnostics import Diagnostic, InputError, Report
from tts_builder.saves.reading import SaveObject
from tts_builder.simulator.running import Runner
from tts_builder.simulator.save_file import SaveFile
from tts_builder.simulator.scenarios import Findings, faults_of, reproduction, with_reproduction
from tts_builder.simulator.table import Table
from tts_builder.source.locating import Source
from tts_builder.storage.ledger import claim_output
from tts_builder.work import Progress

T = TypeVar("T")


class SimulatedSave(NamedTuple):
    file: SaveFile
    sources: SourceMap
    is_generated: bool = False  # Of a save from a file, nobody can tell who wrote its Lua.


def save_of(
    source: Source,
    options: BuildOptions,
    report: Report,
    progress: Progress,
    *,
    is_drawn: bool,
    strict: bool | None,
) -> SimulatedSave:
    """Return a game's save. Unless `is_drawn`, it has no images, and nothing is written."""
    from tts_builder.building.assemble import assemble, draft_save

    held = held_build(source, None, options, report, progress) if is_drawn else nullcontext()
    with held as built:
        project = load_for_build(source, options, report)
        blueprint = assemble(project, BuildOptions())
        save, read_asset = (built.save, None) if built else draft_save(project, blueprint)
        file = SaveFile.open(save, read_asset, strict)
        # The lenient rules are written for Lua 5.2 alone.
        return SimulatedSave(file, blueprint.sources, file.is_strict and blueprint.is_generated)


class Simulation:
    """Sets up once for each seed, and reports on each table. `name` is GAME as it was typed."""

    def __init__(
        self,
        save: SimulatedSave,
        name: str,
        players: int | None,
        seeds: range,
        options: dict[str, str],
        report: Report,
    ) -> None:
        file = save.file
        if players is None:
            players = min((file.stamp["players"] if file.stamp else []) or [1])
        self._save, self._name, self._report = save, name, report
        self._players, self._seeds, self._options = players, seeds, options
        self._runner, self._findings, self._failed = Runner(file), Findings(name, report), 0
        self.first = self._runner.run(players, seeds.start, options)
        report.add(*self._runner.caveats())
        self._note(faults_of(self.first), seeds.start)

    def finish(
        self, digest: Callable[[Table], T], take: Callable[[T], object], progress: Progress
    ) -> None:
        """Set the other tables up. `take` gets what `digest` makes of each, the first included."""
        take(digest(self.first))
        if not (rest := self._seeds[1:]):
            return
        from tts_builder.simulator.series import outcomes

        seed, is_generated = rest.start, self._save.is_generated
        series = outcomes(self._runner, self.first, rest, digest, is_generated=is_generated)
        try:
            with closing(series), progress("Setting up", len(rest)) as advance:
                for found, made in series:
                    self._note(found, seed)
                    take(made)
                    advance(1)
                    seed += 1
        except InputError as error:
            again = reproduction(self._name, self._players, seed, self._options)
            raise InputError.of(with_reproduction(error.diagnostics, again)) from None
        if self._failed:
            self._report.note(f"{self._failed:,} of {len(self._seeds):,} tables have an error")

    def _note(self, found: list[Diagnostic], seed: int) -> None:
        self._failed += any(one.severity == "error" for one in found)
        if len(self._seeds) == 1:
            self._report.add(*found)
        else:
            self._findings.add(found, self._players, seed, self._options)


def write_picture(save: SaveObject, file: SaveFile, path: Path) -> None:
    from PIL import Image

    from tts_builder.simulator.picture.drawing import draw_table

    ledger, data = claim_output(path, "picture", _is_picture), io.BytesIO()
    image_format = Image.registered_extensions()[path.suffix.lower()]
    draw_table(save, file.read_asset).save(data, image_format, quality=92)
    ledger.write({path: data.getvalue()})


def _is_picture(path: Path) -> bool:
    return path.read_bytes().startswith((b"\x89PNG", b"\xff\xd8", b"RIFF"))

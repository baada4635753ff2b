"""Building from Python."""

from dataclasses import dataclass
from pathlib import Path

from tts_builder.building.entry import build_game
from tts_builder.building.options import BuildOptions
from tts_builder.diagnostics import Report
from tts_builder.diagnostics.faults import render
from tts_builder.source.locating import find_source


@dataclass(frozen=True, slots=True, kw_only=True)
class Mod:
    """The files of a build."""

    save: Path
    thumbnail: Path
    assets: tuple[Path, ...]
    warnings: tuple[str, ...]  # As the command prints them.


def build(
    game: str | Path = ".",
    *,
    out: str | Path | None = None,
    language: str | None = None,
    base_url: str | None = None,
    dpi: int | None = None,
    draft: bool = False,
) -> Mod:
    """Do what `tts-builder build` does. A fault in the game raises `InputError`."""
    if dpi is not None and dpi < 1:
        raise ValueError(f"dpi must be positive, not {dpi}")
    report = Report()
    options = BuildOptions(language=language, base_url=base_url, dpi=dpi, draft=draft)
    with report.catching():
        built = build_game(find_source(game), Path(out) if out else None, options, report)
    report.stop_if_errors()
    warnings = (render([found]) for found in report.diagnostics if found.severity == "warning")
    return Mod(
        save=built.save, thumbnail=built.thumbnail, assets=built.assets, warnings=tuple(warnings)
    )

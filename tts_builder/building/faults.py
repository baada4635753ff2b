"""Finding a game's faults without building it."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from tts_builder.building.scripts import ProjectScripts
from tts_builder.diagnostics import InputError, Span
from tts_builder.loading.project import Edition, Project
from tts_builder.model.game import Face, Game

if TYPE_CHECKING:
    from tts_builder.layout.display_list import Drawing

Inspector = Callable[[Face, "Drawing"], None]


def faces_of(game: Game) -> list[Face]:
    """Return every face that a build draws, those that look alike once."""
    return list({face.look: face for face in reversed([*game.faces()])}.values())[::-1]


def check_faces(
    project: Project,
    *,
    with_art: bool = False,
    inspector: Callable[[Edition], Inspector] | None = None,
) -> None:
    """Lay out every face in every loaded language, and perhaps look into their images too.

    A language's inspector is shown each drawing that is as it will be built.
    """
    from tts_builder.layout.composer import Composer
    from tts_builder.layout.display_list import Image

    report = project.report
    pictures: dict[Path, Span | None] = {}
    faulty: set[str] = set()  # A report does not count a fault again in the next language.
    for edition in project.editions:
        composer = Composer(edition.game, edition.files, report, draft=project.draft)
        inspect = inspector(edition) if inspector else None
        for face in faces_of(edition.game):
            with report.catching():
                errors, drawing = len(report.errors), composer.compose(face)
                if len(report.errors) > errors:
                    faulty.add(face.owner)
                elif inspect and face.owner not in faulty:
                    inspect(face, drawing)
                nodes = drawing.walk() if with_art else ()
                for image in (node for node in nodes if isinstance(node, Image)):
                    if isinstance(image.path, Path) and not image.is_vector:
                        pictures.setdefault(image.path, image.span)
    for path, span in pictures.items():
        from tts_builder.render.images import damage_in

        for fault in damage_in(project.files, path, span):
            report.add(fault._replace(severity="warning") if project.draft else fault)


def stop_with_all_faults(project: Project) -> NoReturn:
    """Add to the faults of loading those that later stages would find, and stop."""
    report = project.report
    with report.catching():
        check_faces(project)
    game, entries = project.original, project.definition.entries
    # With items missing, the steps would be blamed for faults that are not theirs.
    wanted = sum(bool(entry.count) for group in entries.values() for entry in group)
    is_whole = wanted == len([*game.items()]) and all(entries.values())
    ProjectScripts(project).of_own_objects()
    if game.setup and is_whole:
        with report.catching():
            ProjectScripts(project).of_global()
    raise InputError.of(report.errors)

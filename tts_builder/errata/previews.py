"""Small pictures of faces. A release keeps its own, so that `diff` can show what a card was."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path

from tts_builder.building.looks import Looks
from tts_builder.model.game import Face
from tts_builder.render.painter import Painter

LONGEST_SIDE_PX = 420
_QUALITY = 60


class Previews:
    """Gives the picture for a face's hash: a kept one, or else one drawn from the source."""

    def __init__(self, folder: Path, looks: Sequence[Looks]) -> None:
        self.folder = folder / "faces"
        self.files = looks[0].edition.files
        self._faces: dict[str, tuple[Face, Looks, Painter]] = {}
        for own in looks:
            painter = Painter(own.edition.files, own.project.report, draft=own.project.draft)
            for item in own.edition.game.items():
                for face in item.faces:
                    self._faces[own.of_face(face)] = (face, own, painter)

    def path_of(self, face_hash: str) -> Path:
        return self.folder / f"{face_hash}.webp"

    def unkept(self) -> Iterator[str]:
        return (name for name in self._faces if not self.path_of(name).is_file())

    def picture(self, face_hash: str) -> bytes | None:
        if face_hash not in self._faces:
            kept = face_hash and self.files.find_optional(str(self.path_of(face_hash)))
            return self.files.read(kept) if kept else None
        face, looks, painter = self._faces[face_hash]
        scale = LONGEST_SIDE_PX / max(face.width_mm, face.height_mm)
        size = (max(round(face.width_mm * scale), 1), max(round(face.height_mm * scale), 1))
        data = io.BytesIO()
        painter.paint(looks.composer.compose(face), size).save(
            data, "WEBP", quality=_QUALITY, method=2
        )
        return data.getvalue()

"""Every face of one state of a game: laid out once, and painted when it is looked at."""

import io
import math
import time
import unicodedata
from pathlib import Path
from typing import NamedTuple

from tts_builder.building.faults import faces_of
from tts_builder.building.texture_cache import edition_key
from tts_builder.diagnostics import Report
from tts_builder.layout.composer import Composer
from tts_builder.layout.display_list import Drawing, GlyphRun, Text
from tts_builder.loading.project import Project
from tts_builder.model.game import Face
from tts_builder.render.image_cache import ImageCache
from tts_builder.render.painter import Painter
from tts_builder.storage.names import digest

BLEED_MM = 3.0
_JPEG_QUALITY = 90
_LULL_SECONDS, _MOST_LULLS = 0.1, 10


class Resolution(NamedTuple):
    """A resolution, and bounds on the longer side."""

    px_per_mm: float
    least_px: int
    most_px: int

    def longer_side_px(self, mm: float) -> float:
        return min(max(mm * self.px_per_mm, self.least_px), self.most_px)


SMALL = Resolution(6, 320, 1800)
LARGE = Resolution(20, 1200, 3600)


class _Laid(NamedTuple):
    key: str  # Changes whenever the pixels would.
    drawing: Drawing
    is_clean: bool  # One with warnings is laid out every time, which repeats them.


def _letters(run: GlyphRun) -> str:
    clusters = [glyph.text for glyph in run.glyphs if glyph.text]
    is_backwards = any(unicodedata.bidirectional(text[0]) in ("R", "AL") for text in clusters)
    return "".join(reversed(clusters) if is_backwards else clusters)


class _Easel:
    """A painter, which keeps its scaled frames and words until a picture's file changes."""

    def __init__(self, project: Project) -> None:
        self._files, self._damage = project.files.unread(), Report()
        # A damaged image is painted as a crossed box. The build, which follows, reports it.
        self.painter = Painter(self._files, self._damage, draft=True)

    def suits(self, project: Project) -> bool:
        is_sound = not (self._damage.additions or self._damage.is_over_budget)
        return is_sound and self._files.stands_for(project.files)


class Faces:
    def __init__(self, project: Project, pictures: ImageCache, earlier: "Faces | None") -> None:
        """Keep what is as in `earlier`. The rest waits for `lay_out`."""
        self._project, self._pictures = project, pictures
        self._shared_key = edition_key(project.editions[0], project.draft)
        is_kept = earlier and earlier._easel.suits(project)
        self._easel: _Easel = earlier._easel if earlier and is_kept else _Easel(project)
        self._laid = self._still_good(earlier) if earlier else {}
        self._keys = {look: laid.key for look, laid in self._laid.items()}
        self._faces = {face.look: face for face in faces_of(project.game)}
        self._looks = {key: look for look, key in self._keys.items()}
        self._sketcher = Composer(project.game, project.files, Report(), draft=True)
        self._pictures_asked = 0

    @property
    def waiting(self) -> list[Face]:
        """Those that are still to be laid out."""
        return [face for look, face in self._faces.items() if look not in self._laid]

    def name_in_advance(self) -> None:
        """Give keys to those that wait, so that they can be shown before all are laid out."""
        now = time.time_ns()
        for face in self.waiting:
            self._name(face, now)

    def lay_out(self) -> None:
        """Faults go to the project's report."""
        project = self._project
        report, files = project.report, project.files
        composer = Composer(project.game, files, report, draft=project.draft)
        for face in self.waiting:
            before = report.additions
            with report.catching():
                drawing = composer.compose(face)
                stats = [(str(path), files.stats[files.record(path)]) for path in drawing.files]
                key = self._keys.get(face.look) or self._name(
                    face, sorted(stats), drawing.references
                )
                self._laid[face.look] = _Laid(key, drawing, report.additions == before)

    def _name(self, face: Face, *inputs: object) -> str:
        key = digest(ascii((self._shared_key, face.look, *inputs)).encode())
        self._keys[face.look], self._looks[key] = key, face.look
        return key

    def _drawing(self, look: str) -> Drawing:
        laid = self._laid.get(look)
        return laid.drawing if laid else self._sketcher.compose(self._faces[look])

    def _still_good(self, earlier: "Faces") -> dict[str, _Laid]:
        if earlier._shared_key != self._shared_key:
            return {}
        game, files, old_files = self._project.game, self._project.files, earlier._project.files
        names = {item.key: item.name for item in game.items()}
        alike = {
            face.look: laid
            for face in faces_of(game)
            if (laid := earlier._laid.get(face.look))
            and laid.is_clean
            and all(names.get(key) == name for key, name in laid.drawing.references)
        }
        used = {path for laid in alike.values() for path in laid.drawing.files}
        found: set[Path] = set()
        for lookup, path in list(old_files.lookups.items()):
            if path in used or (path is None and not lookup.beside):
                if files.repeat(lookup) != path:
                    return {}  # A name leads to another file now.
                if path and files.stats[path] == old_files.stats[path]:
                    found.add(path)
        return {look: laid for look, laid in alike.items() if found.issuperset(laid.drawing.files)}

    def wait_for_a_lull(self) -> None:
        """Return once nobody has asked for a picture for a moment, or after a second."""
        for _ in range(_MOST_LULLS):
            before = self._pictures_asked
            time.sleep(_LULL_SECONDS)
            if self._pictures_asked == before:
                return

    def __contains__(self, key: str) -> bool:
        return key in self._looks

    def keys(self) -> dict[str, str]:
        """Return the key of each look."""
        return self._keys

    def key_of(self, face: Face) -> str:
        return self._keys[face.look]

    def printed_on(self, face: Face) -> str:
        """Return each text's letters in reading order, and run together: lines break anywhere."""
        texts = (node for node in self._drawing(face.look).walk() if isinstance(node, Text))
        return "\n".join("".join(map(_letters, text.runs)) for text in texts)

    def with_sources(self, face: Face) -> Drawing:
        """Lay `face` out afresh: a drawing that was kept may name lines that have since moved."""
        return Composer(self._project.game, self._project.files, Report(), draft=True).compose(face)

    def picture(
        self,
        key: str,
        detail: Resolution = SMALL,
        *,
        bleed_mm: float = 0,
        transparent: bool = False,
    ) -> bytes:
        """Return a JPEG, or a PNG if it is transparent. The bleed is in the layout's mm."""

        def paint() -> bytes:
            drawing = self._drawing(self._looks[key])
            sides = (drawing.width_mm + 2 * bleed_mm, drawing.height_mm + 2 * bleed_mm)
            longest = detail.longer_side_px(max(sides))
            width, height = (math.ceil(side / max(sides) * longest) for side in sides)
            image = self._easel.painter.paint(
                drawing, (width, height), bleed_mm=bleed_mm, transparent=transparent
            )
            file = io.BytesIO()
            if transparent:
                image.save(file, "PNG", compress_level=1)
            else:
                image.save(file, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
            return file.getvalue()

        self._pictures_asked += 1
        return self._pictures.get((key, detail, bleed_mm, transparent), paint, len, keep=True)

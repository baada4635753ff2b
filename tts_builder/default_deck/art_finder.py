"""Finding the pictures that a lone table names, without stopping at those that are missing."""

from pathlib import PurePosixPath

from tts_builder.diagnostics import InputError, LocatedText, Report, quoted, span_of
from tts_builder.source.files import MissingFileError, ProjectFiles
from tts_builder.source.locating import IMAGE_SUFFIXES

_USUAL_FOLDERS = ("art", "artwork", "assets", "icons", "images", "img", "pictures")


class ArtFinder:
    """Other tools add a folder or an ending to the name in a cell, so the usual ones are tried."""

    def __init__(self, files: ProjectFiles, report: Report) -> None:
        self.files, self.report = files, report
        self._by_short_name: dict[str, str] = {}
        here = files.names_in("")
        for folder in ("", *(name for name in here if name.lower() in _USUAL_FOLDERS)):
            try:
                names = files.names_in(folder)
            except InputError:
                continue
            for name in names:
                path = PurePosixPath(name.casefold())
                if path.suffix in IMAGE_SUFFIXES:
                    self._by_short_name.setdefault(path.name, name)
                    self._by_short_name.setdefault(path.stem, name)

    def called(self, name: str) -> str | None:
        return self._by_short_name.get(name.casefold())

    def find(self, cell: object) -> LocatedText:
        """Return the name of the picture that `cell` means; if there is none, warn and give ""."""
        span = span_of(cell)
        if not isinstance(cell, str) or not cell:
            return LocatedText("", span)
        try:
            if self.files.find(cell, span).suffix.lower() in IMAGE_SUFFIXES:
                return LocatedText(cell, span, True)
            problem, remedy = f"{quoted(cell)} is no picture that can be drawn", "save it as PNG"
        except InputError as error:
            if name := self.called(cell.replace("\\", "/").rpartition("/")[2]):
                return LocatedText(name, span, True)
            problem, remedy = error.diagnostics[0].message, error.diagnostics[0].help
            if isinstance(error, MissingFileError) and not remedy.startswith("did you mean"):
                remedy = "put the pictures beside the table, or in a folder there called images"
        self.report.warning(
            f"{problem}, so this card has no art", span, remedy, cause="missing art"
        )
        return LocatedText("", span)

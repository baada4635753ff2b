"""Excel's workbooks, each cell as Excel shows it. Links to other workbooks are never followed."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tts_builder.tables.archive import Archive, Event, without_prefixes
from tts_builder.tables.cell_formats import CellRun
from tts_builder.tables.number_formats import BUILT_IN_FORMATS, show_iso_date, show_number
from tts_builder.tables.sheet_cells import SheetCells

_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d+)")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_TAGS = {"b": "b", "i": "i", "strike": "s"}

# A stretch of a text, and its styles. With None it has those of its cell.
_Runs = Sequence[tuple[str, str | None]]


class XlsxBook:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.hidden: set[str] = set()
        self.counts_from_1904 = False
        self._parts: dict[str, str] = {}
        workbook = dict(self._relations("").values())["officeDocument"]
        relations = self._relations(workbook)
        for kind, name, attributes in archive.events(workbook):
            if kind == "start" and name == "workbookPr":
                self.counts_from_1904 |= attributes.get("date1904") in ("1", "true")
            elif kind == "start" and name == "sheet":
                role, part = relations.get(without_prefixes(attributes)["id"], ("", ""))
                if role == "worksheet":
                    self._parts[attributes["name"]] = part
                if attributes.get("state", "visible") != "visible":
                    self.hidden.add(attributes["name"])
        self.names = list(self._parts)
        shared = {role: part for role, part in relations.values() if archive.has(part)}
        self._strings = (
            self._read_strings(shared["sharedStrings"]) if "sharedStrings" in shared else []
        )
        self._formats: dict[str, str] = {}
        self._fonts: dict[str, str] = {}
        if "styles" in shared:
            self._read_styles(shared["styles"])

    def sheet(self, name: str) -> SheetCells:
        cells = SheetCells(self.archive.file, name)
        row = column = -1
        events = self.archive.events(self._parts[name])
        for kind, element, attributes in events:
            if kind != "start":
                continue
            if element == "c":
                row, column = _position(attributes["r"]) if "r" in attributes else (row, column + 1)
                value, has_formula, runs = _content(events, "c")
                cell_type, style = attributes.get("t", "n"), attributes.get("s", "0")
                if value:
                    if cell_type == "s":
                        value, runs = self._strings[int(value)]
                    shown = self._shown(value, cell_type, style)
                    cells.put(row, column, shown, _styled(shown, runs, self._fonts.get(style, "")))
                    if cell_type == "e" and has_formula:
                        cells.failed.append((row, column))
                elif has_formula and (value is None or cell_type != "str"):
                    cells.put(row, column, "")
                    cells.uncalculated.append((row, column))
            elif element == "row":
                row, column = int(attributes.get("r", row + 2)) - 1, -1
            elif element == "mergeCell" and ":" in attributes["ref"]:
                (top, left), (bottom, _) = map(_position, attributes["ref"].split(":"))
                cells.merged.append((left, top, bottom))
        return cells

    def _shown(self, value: str, cell_type: str, style: str) -> str:
        if cell_type == "b":
            return "TRUE" if value in ("1", "true") else "FALSE"
        code = self._formats.get(style, "General")
        if cell_type == "n":
            return show_number(value, code, counts_from_1904=self.counts_from_1904)
        return show_iso_date(value, code) if cell_type == "d" else value

    def _relations(self, part: str) -> dict[str, tuple[str, str]]:
        """Return the role and name of each part that `part` refers to, by its id."""
        folder, name = posixpath.split(part)
        return {
            attributes["Id"]: (
                attributes["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, attributes["Target"])).lstrip("/"),
            )
            for kind, element, attributes in self.archive.events(
                posixpath.join(folder, "_rels", f"{name}.rels")
            )
            if kind == "start" and element == "Relationship"
        }

    def _read_strings(self, part: str) -> list[tuple[str, _Runs]]:
        events = self.archive.events(part)
        strings = (_content(events, "si") for event in events if event[:2] == ("start", "si"))
        return [(text or "", runs) for text, _, runs in strings]

    def _read_styles(self, part: str) -> None:
        """Note the number format and the font of each cell style."""
        codes, styles, section = dict(BUILT_IN_FORMATS), [], ""
        fonts: dict[str, str] = {}
        events = self.archive.events(part)
        for kind, element, attributes in events:
            if kind != "text" and element in ("numFmts", "fonts", "cellXfs"):
                section = element if kind == "start" else ""
            elif kind == "start" and (section, element) == ("numFmts", "numFmt"):
                codes[int(attributes["numFmtId"])] = attributes.get("formatCode", "General")
            elif kind == "start" and (section, element) == ("fonts", "font"):
                fonts[str(len(fonts))] = _font(events, element)
            elif kind == "start" and (section, element) == ("cellXfs", "xf"):
                styles.append(attributes)
        for number, style in enumerate(styles):
            self._formats[str(number)] = codes.get(int(style.get("numFmtId", 0)), "General")
            self._fonts[str(number)] = fonts.get(style.get("fontId", "0"), "")


def _font(events: Iterator[Event], holder: str) -> str:
    """Read to the end of a font, and return its styles."""
    found = set()
    for kind, name, attributes in events:
        if (kind, name) == ("end", holder):
            break
        if kind == "start" and attributes.get("val") not in ("0", "false"):
            found.add(name)
    return "".join(tag for name, tag in _TAGS.items() if name in found)


def _styled(text: str, runs: _Runs, font: str) -> list[CellRun]:
    if not runs and not font:
        return []
    return [CellRun(part, font if own is None else own) for part, own in runs or [(text, None)]]


def _position(reference: str) -> tuple[int, int]:
    found = _REFERENCE.fullmatch(reference.upper())
    if not found:
        raise ValueError(reference)
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1


def _content(events: Iterator[Event], holder: str) -> tuple[str | None, bool, _Runs]:
    """Read a cell or string. Return its value, whether a formula gives it, and its runs."""
    pieces: list[str] = []
    fonts: dict[int, str | None] = {}  # By the piece with which a run starts.
    has_value = has_formula = is_wanted = is_phonetic = False
    for kind, name, _ in events:
        if kind == "text":
            if is_wanted and not is_phonetic:
                pieces.append(name)
        elif name in ("v", "t"):
            has_value, is_wanted = True, kind == "start"
        elif name == "rPh":  # How Japanese text was typed, which the cell does not show.
            is_phonetic = kind == "start"
        elif kind == "start" and name in ("r", "rPr"):
            fonts[len(pieces)] = _font(events, name) if name == "rPr" else None
        elif name == "f":
            has_formula = True
        elif name == holder:
            break
    runs: _Runs = ()
    if fonts:
        fonts = {0: None, **fonts}
        bounds = pairwise([*fonts, len(pieces)])
        runs = [(_unescaped(pieces[start:end]), fonts[start]) for start, end in bounds]
    return _unescaped(pieces) if has_value else None, has_formula, runs


def _unescaped(pieces: list[str]) -> str:
    text = "".join(pieces)
    if "_x" in text:
        text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text

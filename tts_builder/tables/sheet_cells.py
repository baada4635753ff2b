"""The cells of one sheet, gathered within limits."""

from collections.abc import Sequence

from tts_builder.diagnostics import Report
from tts_builder.tables.card_list import MAX_CELLS, MAX_ROWS, Row, check_size, column_letters
from tts_builder.tables.cell_formats import CellRun
from tts_builder.tables.cells import unify_line_breaks

MAX_LETTERS = 32_000_000  # One stored string can fill any number of cells.


class SheetCells:
    """Rows and columns count from 0."""

    def __init__(self, file: str, name: str) -> None:
        self.file, self.name = file, name
        self.merged: list[tuple[int, int, int]] = []  # The column, its first row and its last.
        self.uncalculated: list[tuple[int, int]] = []
        self.failed: list[tuple[int, int]] = []
        self.formats: dict[str, list[CellRun]] = {}
        self._texts: dict[int, list[str]] = {}
        self._cells = self._letters = 0

    def put(self, row: int, column: int, text: str, runs: Sequence[CellRun] = ()) -> None:
        texts = self._texts.setdefault(row, [])
        missing = max(column + 1 - len(texts), 0)
        self._cells += missing
        self._letters += len(text) + len(runs)
        size = self._cells if self._letters <= MAX_LETTERS else MAX_CELLS + 1
        if size > MAX_CELLS or len(self._texts) > MAX_ROWS:
            check_size(self.file, len(self._texts), 0, size)
        texts += [""] * missing
        texts[column] = unify_line_breaks(text).strip()
        if any(run.styles and run.text.strip() for run in runs):
            self.formats[self._label(row, column)] = list(runs)

    def _label(self, row: int, column: int) -> str:
        return f"{self.name}!{column_letters(column)}{row + 1}"

    def rows(self, report: Report) -> list[Row]:
        """Return the rows that are not blank."""
        self._fill_merged()
        for row, column in self.uncalculated:
            report.error(
                "this formula has no stored value",
                self._row(row).span(column),
                "open the workbook in a spreadsheet and save it, which stores what formulas give",
                cause="formula without value",
            )
        for row, column in self.failed:
            report.warning(
                f"this formula gives {self._row(row).text(column)}",
                self._row(row).span(column),
                "mend it in the spreadsheet",
                cause="failed formula",
            )
        return [self._row(row) for row in sorted(self._texts) if any(self._texts[row])]

    def _row(self, row: int) -> Row:
        return Row(self.file, row + 1, self._texts.get(row, []), self.name)

    def _fill_merged(self) -> None:
        """A cell merged down several rows belongs to each of them that holds anything else."""
        visited = 0
        last_row = max(self._texts, default=0)
        for column, first, last in self.merged:
            if text := self._row(first).text(column):
                runs = self.formats.get(self._label(first, column), ())
                below = range(first + 1, min(last, last_row) + 1)
                visited += len(below)
                check_size(self.file, 0, 0, visited)
                for row in below:
                    if any(self._texts.get(row, ())):
                        self.put(row, column, text, runs)

"""CSV and its kin, with the place of every cell, which the standard library's reader drops."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice

from tts_builder.diagnostics import InputError, Report, Span, quoted, span_of
from tts_builder.tables.card_list import MAX_CELLS, MAX_ROWS, Row, check_size
from tts_builder.tables.cells import unguard, unify_line_breaks
from tts_builder.tables.vocabulary import known_headers

USUAL_SEPARATORS = ",;\t|"
RARE_SEPARATORS = "，；:~^¦§\x1f"
SEPARATOR_NAMES = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "\\t": "\t",
    "pipe": "|",
    "space": " ",
}
WIDEST_ROW = 16_384  # A spreadsheet may write all of its columns, empty or not.
_MAX_LINES = 2**20 + 1  # And all of its rows.
_USUAL_WIDTH = 50
_SAMPLE_LETTERS = 30_000
_EMPTY_CELLS = re.compile(r"([^\w\s\"]|\t)\1{50,}+")
_BLANK_LINES = re.compile(r"\s*\n")
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_ROW_END = re.compile(r"(?<!\r)\r++\n|\r")


def delimited_rows(text: str, file: str, separator: str | None, report: Report) -> list[Row]:
    """Return the rows that are not blank."""
    text = _ROW_END.sub("\n", text).rstrip("\x1a")
    first_line = 1
    if declared := _DECLARATION.match(text):
        text, separator, first_line = text[declared.end() :], separator or declared[1], 2
    separator = _checked(separator, file) if separator else _find_separator(text, file)
    rows: list[Row] = []
    cells = 0
    for row in _Splitter(text, file, separator, report).rows(first_line):
        rows.append(row)
        cells += len(row.texts)
        if cells > MAX_CELLS or len(rows) > MAX_ROWS:
            check_size(file, len(rows), 0, cells)
    return rows


def _checked(separator: str, file: str) -> str:
    letter = SEPARATOR_NAMES.get(separator.lower(), separator)
    if len(letter) != 1 or letter in '"\r\n':
        raise InputError(
            f"{quoted(separator)} cannot be a separator",
            span_of(separator) or Span(file),
            'give one character, such as ";", or the word tab',
        )
    return str(letter)


def _find_separator(text: str, file: str) -> str:
    """Return the separator that gives a header of usual words, or else the evenest rows."""
    sample = _EMPTY_CELLS.sub(r"\1\1", text.lstrip("\n")[:_SAMPLE_LETTERS])
    scores: dict[str, tuple[float, ...]] = {}
    first_line = sample.partition("\n")[0].strip(' "')
    is_one_header = bool(known_headers([first_line])) and first_line.replace(" ", "").isalnum()
    for separator in USUAL_SEPARATORS + RARE_SEPARATORS:
        if separator not in sample:
            continue
        rows = list(islice(_Splitter(sample, file, separator, Report()).rows(1), 100))
        split = [row.texts for row in rows if len(row.texts) > 1]
        if not rows:  # A sheet whose cells were all cleared.
            return separator
        if not split:
            continue
        width, alike = Counter(map(len, split)).most_common(1)[0]
        evenness = alike / len(rows)
        headers = [texts for texts in split[:30] if len(texts) >= width or texts is split[0]]
        known = max(map(known_headers, headers))
        is_usual = separator in USUAL_SEPARATORS
        # In "Wait, what?" the comma is prose; a separator has no space after it.
        is_prose = sample.count(f"{separator} ") == sample.count(separator) and separator in ",;:"
        has_header = len(rows[0].texts) > 1 and (not is_prose or known > 0 or evenness == 1)
        is_even = evenness > 0.5 and not is_prose and not is_one_header
        if known > 1 or (is_usual and (has_header or is_even)) or (evenness == 1 and not is_prose):
            is_expected = separator == "\t" or (separator == ";" and evenness == 1)
            scores[separator] = (known, round(evenness, 1), is_usual, is_expected, width)
    if scores:
        return max(scores, key=scores.__getitem__)
    # One column: split on something that the text does not hold.
    return next((letter for letter in USUAL_SEPARATORS if letter not in text), "\0")


def _rejoin(texts: list[str], starts: list[int], source: str, column: int, surplus: int) -> None:
    """Give back to a cell whose quote is never closed the parts that were split off it."""
    end = column + surplus + 1
    texts[column:end] = [source[starts[column] : starts[end] - 1]]
    del starts[column + 1 : end]


class _Splitter:
    def __init__(self, text: str, file: str, separator: str, report: Report) -> None:
        self.text, self.file, self.separator, self.report = text, file, separator, report
        mark, pad = re.escape(separator), "" if separator == " " else " *+"
        end = rf"{pad}(?={mark}|\n|\Z)"
        self.cell = re.compile(
            rf'{pad}"((?:[^"]++|"")*+)"{end}|{pad}"((?:[^"\\]++|\\.)*+)"{end}|[^{mark}\n]*+'
        )
        self.needs_care = any(sign in text for sign in ("'", '="', *"\v\x85\u2028\u2029"))

    def rows(self, line: int) -> Iterator[Row]:
        text, separator = self.text, self.separator
        start, number, width = 0, 1, 0
        while start < len(text):
            if text[start].isspace() and (blank := _BLANK_LINES.match(text, start)):
                skipped = text.count("\n", start, blank.end())
                start, line, number = blank.end(), line + skipped, number + skipped
                continue
            end = text.find("\n", start)
            source = text[start:end] if end >= 0 else text[start:]
            unclosed: list[int] = []
            if source.count(separator) > WIDEST_ROW:
                check_size(self.file, 0, WIDEST_ROW, 0)
            if '"' in source:
                texts, starts = self._quoted_cells(start, unclosed)
                source = text[start : start + starts[-1] - 1]
                if unclosed and len(texts) > width > unclosed[0]:
                    _rejoin(texts, starts, source, unclosed[0], len(texts) - width)
                    del unclosed[1:]
            else:
                texts = source.split(separator)
                starts = list(accumulate([len(cell) + 1 for cell in texts], initial=0))
            texts = [cell.strip() for cell in texts]
            if any(texts):
                is_padded = len(texts) > _USUAL_WIDTH
                while is_padded and not texts[-1]:
                    del texts[-1], starts[-1]
                if self.needs_care:
                    texts = [unguard(unify_line_breaks(cell)) for cell in texts]
                row = Row(self.file, number, texts, "", line, source, starts)
                for column in unclosed:
                    self.report.warning(
                        "the quote that opens this cell is never closed, so it is taken as text",
                        row.span(column),
                        'end the cell with a quote, and write "" for a quote inside it',
                        cause="unclosed quote",
                    )
                if "\n" in source:
                    self._warn_of_swallowed_rows(row, width)
                width = max(width, len(texts))
                yield row
            start += len(source) + 1
            line += source.count("\n") + 1
            number += 1
            if number > _MAX_LINES:
                check_size(self.file, number, 0, 0)

    def _warn_of_swallowed_rows(self, row: Row, width: int) -> None:
        """An unclosed quote ends at a stray one further down, with whole rows between them."""
        lines = row.source.split("\n")
        for column, text in enumerate(row.texts if width > 1 else ()):
            if "\n" in text and all(self._splits_into(line, width) for line in lines):
                self.report.warning(
                    f"this cell runs over {len(lines)} lines that each look like a row",
                    row.span(column),
                    "if they are, close the quote that opens it",
                    cause="swallowed rows",
                )
                return

    def _splits_into(self, line: str, width: int) -> bool:
        """In prose a space follows each comma."""
        return line.count(self.separator) - line.count(f"{self.separator} ") >= width - 1

    def _quoted_cells(self, start: int, unclosed: list[int]) -> tuple[list[str], list[int]]:
        texts: list[str] = []
        starts, position = [0], start
        while found := self.cell.match(self.text, position):
            if found[1] is not None:
                texts.append(found[1].replace('""', '"'))
            elif found[2] is not None:
                texts.append(found[2].replace('\\"', '"'))
            else:
                if found[0].lstrip().startswith('"') and found[0].count('"') % 2:
                    unclosed.append(len(texts))
                texts.append(found[0])
            position = found.end() + 1
            starts.append(position - start)
            if len(texts) > WIDEST_ROW:
                check_size(self.file, 0, len(texts), 0)
            if self.text[found.end() : position] != self.separator:
                break
        return texts, starts

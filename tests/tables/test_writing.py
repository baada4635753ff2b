import random
from pathlib import Path

import pytest
from openpyxl import load_workbook
from table_files import cells

from tts_builder.diagnostics import InputError
from tts_builder.storage.ledger import edit_source
from tts_builder.tables.writing import table_bytes

HEADER = ["key", "source", "translation"]
AWKWARD = ["=1+1", "007", "+1 card", "-", "@a", "'=x", "'tis", "1:30", "1.10", '="a"', "_x000A_"]
AWKWARD += [
    "a\nb",
    r"a\nb",
    'say "a", b;',
    "#N/A",
    "TRUE",
    "勇者 😀",
    "</t>&amp;",
    "Total",
    "sep=;",
]


def write_table(path, header, rows):
    edit_source(path, table_bytes(path, header, rows))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_cells_come_back_unharmed(tmp_path, suffix):
    dice = random.Random(3)
    texts = AWKWARD + ["".join(dice.choices(AWKWARD, k=3)) for _ in range(100)]
    rows = [[f"cards/{n}.text", text, dice.choice(["", text])] for n, text in enumerate(texts)]
    path = tmp_path / "译 文" / f"ja{suffix}"
    write_table(path, HEADER, rows)

    assert cells(path.read_bytes(), path.name) == rows


def test_a_spreadsheet_finds_no_formula_or_number(tmp_path):
    for name in ("a.csv", "a.xlsx"):
        write_table(tmp_path / name, HEADER, [["=1+1", "007", "é"]])

    assert (tmp_path / "a.csv").read_bytes().decode() == (
        '\ufeff"key","source","translation"\r\n"\'=1+1","\'007","é"\r\n'
    )
    row = load_workbook(tmp_path / "a.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in row[:2]] == [("=1+1", "s"), ("007", "s")]


def test_a_file_that_excel_holds_open_stays_whole(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Permission denied")

    (tmp_path / "a.csv").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", locked)

    with pytest.raises(InputError, match="such as Excel, has it open"):
        write_table(tmp_path / "a.csv", HEADER, [])
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]

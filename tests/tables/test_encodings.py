import json
from pathlib import Path

import pytest
from table_files import cells, grid, read, refusal


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_is_read_without_a_word(encoding):
    table, said = read("name,qty\nÉpée à 5 €,2\n".encode(encoding))

    assert (table.rows[0]["name"], table.columns, said) == (
        "Épée à 5 €",
        {"name": "name", "qty": "qty"},
        "",
    )


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Une épée brisée, vendue à 5 €"),
        ("cp1252", "Café"),
        ("cp1252", "Größe für Übermut"),
        ("cp1252", "¿Qué añades?"),
        ("cp1252", "Coração não"),
        ("cp1252", "Knight’s “oath” – 2×3…"),
        ("cp1252", "Blåbær på øya"),
        ("cp850", "Le français à l'été"),
        ("mac_roman", "Größe für Käse"),
        ("cp1250", "Żółć i gęś łąki"),
        ("cp1250", "Příliš žluťoučký kůň"),
        ("cp1254", "İki kart çek, sonra kılıcını ve ağaç kalkanını bırak"),
        ("cp1251", "Возьмите две карты"),
        ("koi8_r", "Возьмите две карты"),
        ("cp1253", "Τράβηξε μία κάρτα"),
        ("cp1255", "שלוף שני קלפים"),
        ("cp1256", "اسحب بطاقتين من المجموعة"),
        ("cp932", "勇者"),
        ("cp932", "カードを2枚引く。"),
        ("cp932", "火の玉①"),
        ("euc_jp", "カードを2枚引く。"),
        ("gb18030", "火球术"),
        ("gb18030", "火球"),
        ("gb18030", "抽两张牌，然后弃一张。"),
        ("cp950", "抽兩張牌，然後棄一張。"),
        ("cp949", "카드를 두 장 뽑습니다"),
    ],
)
def test_an_old_encoding_is_guessed_from_one_line_and_announced(encoding, text):
    table, said = read(f"name;qty\n{text};2\n".encode(encoding))

    assert grid(table) == [[text, "2"]]
    assert "guessed" in said and "--encoding" in said


def test_a_given_encoding_ends_the_guessing():
    assert cells("name\nÃ©\n".encode("cp1252"), encoding="Windows-1252") == [["Ã©"]]
    assert cells("name\n①髙\n".encode("cp932"), encoding="Shift-JIS") == [["①髙"]]


def test_a_wrong_encoding_is_an_error_and_never_a_replacement_character():
    assert "cards.csv:2" in refusal("name\nÉpée\n".encode("cp1252"), encoding="utf-8")
    assert 'no encoding "klingon"' in refusal("name\nA\n", encoding="klingon")
    assert 'no encoding "zlib"' in refusal("name\nA\n", encoding="zlib")


def test_a_file_of_mixed_encodings_is_announced_with_a_line_to_check():
    _, said = read("name\nÉpée brisée\n".encode() + b"Caf\xe9\n")

    assert "guessed" in said and "cards.csv:2:1" in said


def test_a_long_utf8_file_is_known_by_a_letter_at_its_end():
    rows = [f"Card {number},{'plain words ' * 20}" for number in range(2000)]

    assert cells("\n".join(["name,text", *rows, "Épée,x"]))[-1] == ["Épée", "x"]


PAGE = "Größe für Übermut: zwei Würfel"
SCRIPTED = """
    notebook: {rules: {file: rules.txt}}
    components: {goods: {kind: piece}}
    places: {pool: [0, 0]}
    setup: {steps: [{take: 1, from: goods, to: pool}], lua: own.lua}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_pages_and_lua_are_read_as_tables_are(project, encoding):
    project.game(SCRIPTED)
    project.write("rules.txt", PAGE.encode(encoding))
    project.write("own.lua", f'return {{ title = "{PAGE}" }}'.encode(encoding))

    result = project.run("build", "--dpi", 20)

    save = json.loads(Path(result.stdout.strip()).read_bytes())
    assert save["TabStates"]["0"]["body"] == PAGE and PAGE in save["LuaScript"]
    assert result.stderr.count("guessed to be windows-1252") == 2 * (encoding == "cp1252")

"""The words that head the columns of card lists, in the main languages."""

import re
import unicodedata
from functools import lru_cache

_PLAIN_LETTERS = str.maketrans("łıøđ", "liod")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")


@lru_cache(maxsize=4096)
def words_of(header: str) -> tuple[str, ...]:
    """Return the words of a header without case, accents or punctuation."""
    return tuple(re.findall(r"[^\W_]+", _folded(_WORD_START.sub(" ", header[:200]))))


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold()
    marks = {ord(one): None for one in set(letters) if unicodedata.category(one)[0] == "M"}
    return letters.translate(_PLAIN_LETTERS | marks)


def vocabulary(words: str) -> frozenset[str]:
    """`words` are parted by spaces, and have no punctuation."""
    return frozenset(_folded(words).split())


NAME = vocabulary(
    """name names nom nombre nome naam navn namn nimi nazwa imię název jméno név nume denumire
    isim ad adı nama tên имя название наименование назва όνομα שם اسم الاسم नाम ชื่อ cardname
    kartenname 名称 名稱 名字 名前 名 牌名 卡名 卡牌名 卡牌名称 卡牌名稱 卡片名称 卡片名稱
    カード名 이름 카드명"""
)
TITLE = vocabulary(
    """title titre titel título titolo tytuł titlu başlık judul заголовок τίτλος cardtitle
    bezeichnung intitulé 标题 標題 タイトル 제목"""
)
NAMING = NAME | TITLE
PRINTED_NAME = vocabulary(
    """displayname displaytitle printedname printname prettyname humanname friendlyname
    readablename anzeigename nomaffiché 表示名 显示名 显示名称"""
)
LABEL = vocabulary("label caption heading fullname longname libellé")
# Words for what a row is, which head its name where nothing better does.
SUBJECT = vocabulary(
    """card cards carte karte carta karta kaart карта カード 卡牌 卡片 카드 item label heading
    character unit spell monster creature hero word term"""
)
COPIES = vocabulary(
    """qty quantity quantities copies duplication duplicates quantité qté exemplaires kopien
    exemplare stückzahl cantidad copias quantidade qtd qtde quantità copie aantal antal antall
    ilość kopie cantitate adet darab darabszám jumlah sốlượng количество колво кількість копии
    копий ποσότητα כמות الكمية จำนวน cardcount kartenanzahl 数量 數量 张数 張數 份数 枚数 個数
    수량 매수 장수"""
)
# These count anything: "Dice count" is no number of copies.
COUNT = vocabulary("count anzahl počet liczba kpl määrä عدد العدد संख्या 개수")
COUNTING = COPIES | COUNT
AMOUNT = vocabulary(
    """amount amt num nb nbr nombre menge stück cant quant qta frequency freq repeat
    multiplicity 数"""
)
NUMBER = vocabulary("number no nr numero număr число")  # A count only in "number of cards".
CARDS = vocabulary(
    """card cards carte cartes karte karten carta cartas karty kart kaart kaarten karet cărți
    cărții карт карты карточки карток deck decks talii mazo baraja baralho mazzo paquet stapel
    колоде set print box game jeu spiel tile tiles token tokens piece pieces item カード 卡牌
    卡片 카드"""
)
CARD_PLURALS = vocabulary("cards cartes karten cartas carte karty карты カード 卡牌")
LINKS = vocabulary(
    """of the in per to a s total de du des d la le en dans der im pro da do di del w в"""
)
TEXT = vocabulary(
    """text rules rule description desc body effect effects ability abilities comments texte
    effet effets règles beschreibung effekt regeln regeltext fähigkeit texto descripción efecto
    habilidad descrição efeito testo descrizione effetto tekst beschrijving efekt opis popis
    descriere efect текст описание эффект опис question answer prompt 效果 描述 说明 說明 能力
    効果 説明 テキスト 효과 설명"""
)
FLAVOR = vocabulary(
    """flavor flavour flavortext flavourtext lore quote quotation fluff story information
    ambiance citation zitat żartobliwy cita цитата フレーバー フレーバーテキスト 风味 背景故事"""
)
KIND = vocabulary(
    """type types kind category class faction suit subtype subtitle tribe rarity element typ
    catégorie kategorie fraktion tipo categoría clase rodzaj kategoria tip тип категория класс
    фракция 类型 類型 类别 种类 種類 タイプ 属性 종류 유형"""
)
COST = vocabulary(
    """cost price mana coût prix kosten preis coste costo precio custo preço prezzo koszt cena
    стоимость цена вартість 费用 費用 花费 消耗 コスト 비용"""
)
PICTURE = vocabulary(
    """image images img art artwork picture pic illustration photo icon icone bild imagen
    imagem immagine afbeelding obraz grafika imagine изображение картинка 图片 圖片 图 画像
    イラスト 이미지"""
)
COLOR = vocabulary("color colour couleur farbe cor colore kleur kolor culoare цвет 颜色 顏色 色 색")
BACK = vocabulary(
    """back backs verso dos rückseite reverso dorso retro rewers рубашка 背面 卡背 裏面"""
)
FACE = vocabulary("face front recto vorderseite anverso frente fronte awers 正面 表面")
SERIAL = vocabulary(
    """id uid uuid guid key code index serial lp 编号 編號 序号 番号 번호 номер number no nr
    numero"""
)
# Meant for the program that made the cards, or for their designer, and not for players.
PRODUCTION = vocabulary(
    """template layout font fontsize pointsize skip file filename path url link status todo
    notes note artist illustrator outline was stand"""
)
TOTAL = vocabulary(
    """total totals subtotal grandtotal sum summe gesamt insgesamt gesamtsumme zwischensumme
    totaux somme soustotal totale totaal suma razem celkem toplam итого всего сумма разом 合计
    合計 总计 總計 总数 小计 小計 計 합계 총계 totalt summa ialt yhteensä összesen součet spolu
    ukupno łącznie всього общо σύνολο tổng tổngcộng รวม المجموع סהכ कुल"""
)
MEAN = vocabulary(
    """average avg mean median durchschnitt mittelwert moyenne promedio media gemiddelde średnia
    среднее 平均 平均值 평균"""
)
SUBTOTAL = vocabulary("subtotal zwischensumme soustotal 小计 小計")

_HEADERS = NAMING | (SUBJECT & CARDS) | COUNTING | AMOUNT | TEXT | FLAVOR | KIND | COST
_HEADERS |= PICTURE | COLOR | BACK | FACE | SERIAL


def is_one_of(header: str, words: frozenset[str]) -> bool:
    """Return whether `header` is one of `words`, alone or as in "Name of the card"."""
    found = words_of(header)
    if "".join(found) in words:
        return True
    rest = [word for word in found if word not in CARDS and word not in LINKS]
    return len(rest) == 1 and rest[0] in words


def mentions(header: str, words: frozenset[str]) -> bool:
    """Return whether any word of `header` is one of `words`."""
    found = words_of(header)
    if "".join(found) in words or not words.isdisjoint(found):
        return True
    # Chinese, Japanese and Korean join their words.
    joined = "".join(found)
    return max(joined, default="") >= "\u1100" and any(
        len(word) > 1 and word >= "\u1100" and word in joined for word in words
    )


def is_serial(header: str) -> bool:
    return header == "#" or is_one_of(header, SERIAL) or words_of(header)[-1:] == ("id",)


def known_headers(cells: list[str]) -> int:
    """Return how many different cells are usual headers."""
    return sum(len(cell) <= 40 and is_one_of(cell, _HEADERS) for cell in set(cells[:100]))

"""The words that head a spreadsheet's columns, and which key of a card each stands for."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from cardforge.model.cards import CARD_KEYS

#: Ends a header that is a field of the deck's own, though it looks like a key: "count (field)".
FIELD_MARK = " (field)"

# Ranks. A header of a lower one is the surer sign of its key.
#: From here on, a field that the deck declares under the same name comes first.
YIELDING = 100
#: The telling word among words such as "card" and "in deck".
PHRASE = 1000
#: The telling word among any others.
DOUBTFUL = 2000

# After the key itself, the best header first. The others that a sheet has become fields.
_SYNONYMS = {
    "name": "cardname nom nomdelacarte kartenname nombre nombredelacarta nome naam 名称 名字 卡名 "
    "title cardtitle titre titel titulo card names cardnames carte karte carta",
    "type": "cardtype typ kartentyp tipo tipodecarta typedecarte 类型",
    "kind": "subtype soustype untertyp subtipo",
    "copies": "qty quantity count cardcount amount numberofcopies noofcopies numcopies howmany "
    "quantite qte exemplaires anzahl menge stuckzahl kopien cantidad copias quantidade aantal 数量 张数",
    "growth": "growthscore",
    "ubiquity": "ubiquityscore",
    "health": "healthdice",
    "attack": "attackdice",
    "abilities": "ability smitingabilities capacites fahigkeiten habilidades",
    "text": "rulestext cardtext ruletext rules effect description body texte effet regeltext effekt "
    "beschreibung texto efecto descripcion 效果 描述",
    "flavor": "flavour flavortext flavourtext",
    "art": "artwork image imagefile picture illustration img bild imagen",
    "artist": "illustrator artiste kunstler artista",
    "number": "cardnumber cardno collectornumber numero nummer",
}
_MORE_WORDS = {
    "name": "label nazwa název názov név nume namn navn nimi isim adı nama tên "
    "название имя наименование назва όνομα 名前 カード名 名稱 이름 카드명 שם الاسم اسم ชื่อ",
    "type": "típus tyyppi tür jenis loại тип τύπος タイプ 種類 類型 유형 종류 סוג النوع نوع",
    "copies": "ilość sztuk kopie počet množství darabszám mennyiség cantitate antal antall määrä kpl adet "
    "miktar jumlah quantità copie exemplare exemplaren ejemplares unidades количество колво копий кількість "
    "ποσότητα 枚数 數量 張數 수량 매수 כמות עותקים الكمية العدد sốlượng จำนวน",
    "text": "efekt tekst opis popis leírás szöveg descriere beskrivning beskrivelse teksti kuvaus metin "
    "açıklama deskripsi testo effetto descrizione efeito descrição regras reglas règles regeln beschrijving "
    "текст эффект описание опис ефект κείμενο 効果 テキスト 説明 효과 설명 טקסט תיאור النص الوصف",
}
#: Words that say nothing of what a column holds.
_FILLERS = (
    "card cards item main deck decks in per of the to for a each print printed total needed no num number "
    "nr set game "
    "carte cartes de la du des dans le par paquet karte karten der im pro stapel carta cartas del en el por "
    "mazo baraja da do baralho di della nel mazzo kaart kaarten van karty kart w talii v balíčku kort i "
    "карты карт в колоде"
)
#: Words for a quantity that are as often about something else: Player Count, Gold Amount.
_VAGUE = "count amount number num anzahl menge aantal antal antall počet liczba nombre número numero"
#: Words that are never read as the quantity, though a column of small numbers under one may be it.
_HINTS = (
    "# n x nb pcs total freq frequency print prints printed dupes duplicates repeat repeats multiples "
    "multiplicity occurrences instances pieces units times amt cnt qnt qnty quant"
)
_NOT_THE_CARDS = (
    "max maximum min minimum limit owned artist illustrator author file image art set deck player"
)


class Meaning(NamedTuple):
    key: str
    rank: int


@lru_cache(maxsize=4096)
def squeezed(header: str) -> str:
    """A header without its letter case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", header.casefold()))) or header


def _ranked(synonyms: dict[str, str], first: int) -> dict[str, Meaning]:
    return {
        squeezed(word): Meaning(key, rank)
        for key, words in synonyms.items()
        for rank, word in enumerate(words.split(), first)
    }


_MEANINGS = (
    _ranked(_MORE_WORDS, YIELDING)
    | {key.replace("_", ""): Meaning(key, 0) for key in CARD_KEYS}
    | _ranked(_SYNONYMS, 1)
)
_FILLER_WORDS, _VAGUE_WORDS, _OTHERS_WORDS = (
    set(map(squeezed, words.split())) for words in (_FILLERS, _VAGUE, _NOT_THE_CARDS)
)
_COUNTED = set(
    map(squeezed, ("cards", "copies", "deck", "cartes", "karten", "cartas", "kart", "talii", "mazo"))
)


@lru_cache(maxsize=4096)
def meaning(header: str) -> Meaning | None:
    """The key that a header stands for, and its rank among that key's headers."""
    if len(header) >= 40 or header.endswith(FIELD_MARK):
        return None
    return _MEANINGS.get(squeezed(header)) or _in_a_phrase(header)


def _in_a_phrase(header: str) -> Meaning | None:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header).replace("#", " number ")
    spaced = re.sub(r"^(卡牌|卡片|カードの?|카드)", "card ", spaced)
    words = [squeezed(word) for word in re.findall(r"[^\W_]+", re.sub(r"[(\[].*", "", spaced))]
    telling = [word for word in words if word not in _FILLER_WORDS]
    keys = {_MEANINGS[word].key if word in _MEANINGS else None for word in telling}
    counting = words[:1] in (["no"], ["nr"]) or bool(_VAGUE_WORDS.intersection(words[:1]))
    if counting and _COUNTED.intersection(words) and not set(telling) - _VAGUE_WORDS - _COUNTED:
        return Meaning("copies", PHRASE)
    for key in ("copies", "name", "type", "text", "flavor"):
        # Flavor Text is flavour, and Set Name is not the card's.
        if key in keys and keys <= {key, "text" if key == "flavor" else key}:
            return Meaning(key, PHRASE) if key == "copies" or not _OTHERS_WORDS.intersection(words) else None
    if _OTHERS_WORDS.intersection(telling):
        return None
    if any(_MEANINGS.get(word, ("",))[0] == "copies" for word in set(telling) - _VAGUE_WORDS):
        return Meaning("copies", DOUBTFUL)
    return Meaning("name", DOUBTFUL) if words[1:] == ["name"] else None


def may_be_a_quantity(header: str) -> bool:
    """For a header that is not read as one."""
    words = {squeezed(word) for word in re.findall(r"[^\W_]+|#", header)}
    of_the_deck = (
        bool(words & _COUNTED) and words <= _FILLER_WORDS and squeezed(header) not in ("deck", "cards")
    )
    return not header.endswith(FIELD_MARK) and (of_the_deck or bool(words & {*_VAGUE_WORDS, *_HINTS.split()}))

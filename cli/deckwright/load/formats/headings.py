"""What a column's heading says, in any game: the built-in field that it suggests, and its language."""

import re
from collections.abc import Sequence
from functools import lru_cache

from deckwright.model.names import field_key, name_key, rough_key, singulars
from deckwright.model.ruleset import KIND_FIELDS

# For each built-in field, the headings that suggest it, likeliest first.
HEADINGS = {
    role: words.split()
    for role, words in {
        "name": "name cardname title cardtitle card nom nombre nome naam namn navn nazwa název название имя 名前"
        " 名称 이름",
        "id": "id cardid # no nr cardno cardnumber code",
        "count": "count qty quantity copies howmany indeck #indeck numberindeck numberofcards noofcards #ofcards"
        " numcards #cards anzahl menge stück quantité exemplaires cantidad copias quantità quantidade aantal antal"
        " ilość количество колво 枚数 数量 수량 duplication duplicates multiplicity kopien exemplare copie amount amt"
        " num",
        "section": "section",
        "cost": "cost manacost mana playcost energycost price kosten coût coste costo custo costi preis prix"
        " precio prezzo preço prijs koszt koszty cena стоимость цена",
        "text": "text rulestext rules ruletext cardtext effect effecttext effects ability abilitytext abilities"
        " prompt question description desc texte texto testo tekst effekt effet efecto effetto efeito efekt"
        " effekte effetti effecten efekty regeltext beschreibung descripción descrizione descrição beschrijving"
        " opis fähigkeit fähigkeiten capacité habilidad habilidade abilità текст эффект эффекты описание",
        "flavor": "flavor flavour flavortext flavourtext lore quote story snark fluff zitat citation ambiance"
        " citazione",
        "image": "image art artwork picture img illustration imagefile imagepath imageurl artfile bild bilder"
        " imagen immagine immagini imagem imagens ilustración illustrazione ilustração afbeelding obraz obrazek"
        " изображение картинка",
        "notes": "notes note notizen notiz remarques notas notatki заметки примечания",
    }.items()
}
# These may as well head a stat or a card's number.
DOUBTFUL_COUNTS = ("amount", "amt", "num")
# Headings that mean this only where no column has the usual one.
STAND_INS = {"card": "name", "title": "name", "cardtitle": "name", "amount": "count", "board": "section"}


LIKELY_KEYS = frozenset([*KIND_FIELDS, *(key for keys in HEADINGS.values() for key in keys)])
# Fields that many games have. They suggest no built-in one, but do show which cells are headings.
COMMON_FIELDS = frozenset(
    "attack atk defense defence def health hp life power toughness strength speed range damage armor armour level"  # noqa: SIM905
    " rarity set tier value points vp answer solution keywords tags".split()
)

ICON_HEADINGS = "icon icône icono icona ikona ikone pictogramme иконка".split()  # noqa: SIM905
BACK_HEADINGS = (  # noqa: SIM905
    "back cardback backimage backart verso dos rückseite reverso dorso retro achterkant rewers рубашка"
).split()
_BY_BARE_SPELLING = {rough_key(key): key for key in sorted([*LIKELY_KEYS, *ICON_HEADINGS, *BACK_HEADINGS])}
# Their plurals mean something else: `Cards` is no card's name.
_ONLY_SINGULAR = ("card", "title", "code", "no", "nr", "num", "id", "art", "count", "amount")

_COUNT_WORDS = {"count", "qty", "quantity", "copies"}
_FILLERS = {"", "number", "no", "nr", "num", "of", "in", "per", "to", "the", "deck", "card", "cards", "print", "total"}

_LANGUAGES = {
    names.split()[0]: names.split()
    for names in (  # noqa: SIM905
        "en eng english,de deu ger german deutsch,fr fra french français,es esp spa spanish español"
        ",it ita italian italiano,pt por portuguese português,nl dutch nederlands,pl pol polish polski"
        ",ru rus russian русский,uk ua ukrainian,cs cz czech,sk slovak,sl slovenian,hr croatian,sr serbian"
        ",bg bulgarian,ro romanian,hu hungarian,el greek,tr turkish,sv se swedish svenska,da dk danish dansk"
        ",no nb norwegian norsk,fi finnish suomi,et estonian,lt lithuanian,lv latvian,ca catalan,eu basque"
        ",ja jp jpn japanese 日本語,zh cn chinese 中文,ko kr kor korean,ar arabic,he hebrew,fa persian,hi hindi"
        ",th thai,vi vietnamese,id indonesian,eo esperanto"
    ).split(",")
}
_CODES = {name: code for code, names in _LANGUAGES.items() for name in names}
_TAG = r"(?P<language>[^\W\d_]{2,10})(?:[-_](?P<region>[A-Za-z]{2}|Han[st]))?"
_TAGGED = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<base>.+?) ?[(\[]{_TAG}[)\]]",
        rf"(?P<base>.+?)[ _.:@/-]+{_TAG}",
        r"(?P<base>.+)[ _.:@/-](?P<language>[^\W\d_]{2,10})",
        r"(?P<base>.*[a-z])(?P<language>[A-Z][A-Za-z])",
        r"(?P<language>[^\W\d_]{2,10})[ _.:-]+(?P<base>.+)",
    )
]
_LONGEST_HEADING = 100
_FEW_COPIES, _MOST_COPIES = 12, 100


def is_count_heading(heading: str) -> bool:
    """True of `Qty.`, `No. of copies` and `Copies (deck)`, but not of `Hit count` or a bare `Amount`."""
    key = heading_key(heading.replace(".", ""))
    if key in HEADINGS["count"]:
        return key not in DOUBTFUL_COUNTS
    words = set(re.split(r"\W+", name_key(spaced(heading))))
    return bool(words & _COUNT_WORDS) and words <= _COUNT_WORDS | _FILLERS


def look_like_counts(numbers: Sequence[int]) -> bool:
    """Most cards come in a few copies, where sums of money are larger or rounder."""
    are_round = len(numbers) > 1 and max(numbers) > _FEW_COPIES and not any(number % 5 for number in numbers)
    are_few = 2 * sum(number <= _FEW_COPIES for number in numbers) >= len(numbers)
    return are_few and max(numbers, default=0) < _MOST_COPIES and not are_round


def spaced(heading: str) -> str:
    """`ShoreAttack` and `shore_attack` as two words."""
    return " ".join(re.sub(r"(?<=[a-z]{2})(?=[A-Z])|_", " ", heading).split())


@lru_cache(maxsize=4096)
def heading_key(heading: str) -> str:
    """Its `field_key`, but that of the known heading which it is without accents, or in the plural."""
    key = field_key(heading)
    if key in LIKELY_KEYS:
        return key
    forms = (form for form in singulars(rough_key(key)) if form == key or form not in _ONLY_SINGULAR)
    return next((_BY_BARE_SPELLING[form] for form in forms if form in _BY_BARE_SPELLING), key)


def language_code(written: str) -> str | None:
    """`de` for `DE` and `German`, and `pt-br` for `pt_BR`."""
    match = re.fullmatch(_TAG, written.strip())
    return _code(match) if match else None


def _code(match: re.Match[str]) -> str | None:
    code, region = _CODES.get(name_key(match["language"])), match.groupdict().get("region")
    return f"{code}-{region.lower()}" if code and region else code


@lru_cache(maxsize=4096)
def split_language(heading: str) -> tuple[str, str] | None:
    """`Text` and `de` for `Text (de)`. Only its neighbours can tell whether `Card No` is really Norwegian."""
    for pattern in _TAGGED if len(heading) < _LONGEST_HEADING else ():
        if (match := pattern.fullmatch(heading)) and (code := _code(match)):
            return match["base"], code
    return None


def base_key(heading: str) -> str:
    """The key of a heading, without the language if it is a likely one in some language."""
    key, parts = heading_key(heading), split_language(heading)
    return heading_key(parts[0]) if parts and key not in LIKELY_KEYS and heading_key(parts[0]) in LIKELY_KEYS else key

"""What a column's heading says, in any game: the built-in field that it suggests, and its language."""

import re
from functools import lru_cache

from deckwright.model.names import field_key, name_key
from deckwright.model.ruleset import KIND_FIELDS

# For each built-in field, the headings that suggest it, likeliest first.
HEADINGS = {
    role: words.split()
    for role, words in {
        "name": "name cardname title cardtitle card nom nombre nome naam nazwa название имя 名前 名称 이름",
        "id": "id cardid # no nr cardno cardnumber code",
        "count": "count qty quantity copies howmany indeck #indeck numberindeck numberofcards noofcards #ofcards"
        " numcards #cards anzahl menge stück quantité exemplaires cantidad copias quantità quantidade aantal antal"
        " ilość количество колво 枚数 数量 수량 amount amt num",
        "section": "section",
        "cost": "cost manacost mana playcost energycost price kosten coût coste costo custo koszt стоимость",
        "text": "text rulestext rules ruletext cardtext effect effecttext effects ability abilitytext abilities"
        " prompt question description desc texte texto testo tekst effekt effet efecto effetto текст эффект",
        "flavor": "flavor flavour flavortext flavourtext lore quote story snark fluff",
        "image": "image art artwork picture img illustration imagefile imagepath imageurl artfile"
        " bild imagen immagine imagem",
        "notes": "notes note notizen notiz remarques notas notatki заметки примечания",
    }.items()
}
# These may as well head a stat or a card's number.
DOUBTFUL_COUNTS = ("amount", "amt", "num")
LIKELY_KEYS = frozenset([*KIND_FIELDS, *(key for keys in HEADINGS.values() for key in keys)])
# Fields that many games have. They suggest no built-in one, but do show which cells are headings.
COMMON_FIELDS = frozenset(
    "attack atk defense defence def health hp life power toughness strength speed range damage armor armour level"  # noqa: SIM905
    " rarity set tier value points vp answer solution keywords tags".split()
)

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


def is_count_heading(heading: str) -> bool:
    """True of `Qty.`, `No. of copies` and `Copies (deck)`, but not of `Hit count` or a bare `Amount`."""
    key = field_key(heading).replace(".", "")
    if key in HEADINGS["count"]:
        return key not in DOUBTFUL_COUNTS
    words = set(re.split(r"[\W_]+", name_key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))))
    return bool(words & _COUNT_WORDS) and words <= _COUNT_WORDS | _FILLERS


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
    key, parts = field_key(heading), split_language(heading)
    return field_key(parts[0]) if parts and key not in LIKELY_KEYS and field_key(parts[0]) in LIKELY_KEYS else key

"""Cards in several languages: `Name_de` or `Text (de)` takes the place of `Name` or `Text`, or is set aside."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from deckwright.load.formats.headings import HEADINGS, LIKELY_KEYS, STAND_INS, base_key, language_code, split_language
from deckwright.load.formats.listing import Line, Listing
from deckwright.model.finding import Finding, usage_error
from deckwright.model.names import field_key, listed, quote
from deckwright.model.nodes import Cell, Node, Translated
from deckwright.model.options import option
from deckwright.model.ruleset import KIND_FIELDS, Ruleset

_WORDED = {key: role for role in ("name", "text", "flavor") for key in HEADINGS[role] if key != "card"}
# In `Card ID`, `Set No` and `Attack Lv`, these are no languages.
_ALSO_WORDS = ("id", "no", "lv", "hi", "sr", "ar")
_TAG_IN_SMALL_LETTERS = re.compile(r"[_.(\[-][a-z]{2}\b")
_MOST_NAMED = 12


@dataclass
class _Translations:
    """The keys that say one thing in several languages. `plain` is the one that names no language."""

    base: str
    plain: str | None = None
    tagged: dict[str, str] = field(default_factory=dict)
    # The one to read when no language is chosen, if any.
    usual: str | None = None

    def unread_languages(self, ruleset: Ruleset) -> list[str]:
        """A column that the game declares is a field like any other."""
        unread = ((code, key) for code, key in self.tagged.items() if key != self.usual)
        return [code for code, key in unread if not ruleset.meaning(key)]

    def key_for(self, code: str) -> str | None:
        """`pt` will do for `pt-br`, and the other way round."""
        alike = (key for each, key in self.tagged.items() if code.split("-")[0] == each or each.split("-")[0] == code)
        return self.tagged.get(code) or next(alike, None)


def check_language(written: str) -> None:
    if not language_code(written):
        raise usage_error(f"There is no language called {quote(written)}.", "Use a code such as de, fr, ja or pt-BR.")


def translate(listing: Listing, ruleset: Ruleset, language: str | None) -> Listing:
    """Leaves each card of the listing with one key for each thing that it says."""
    code = language_code(language or "")
    shapes = {tuple(line.node.entries) for line in listing.lines}
    languages_of_file = _languages_in({key for keys in shapes for key in keys}, ruleset, code)
    families = {keys: _families(keys, languages_of_file, ruleset) for keys in shapes}
    present = sorted({each for found in families.values() for family in found for each in family.tagged})
    if not present:
        if code and any(_WORDED.get(field_key(key)) == "text" for keys in shapes for key in keys):
            listing.notes.append(f"No column names a language, as Text_{code} would, so the cards are as written.")
        return listing
    is_there = code and any(family.key_for(code) for found in families.values() for family in found)
    lacking = []
    for place, line in enumerate(listing.lines):
        own = families[tuple(line.node.entries)]
        if code and is_there and _lacks(line.node, own, code):
            lacking.append(line.node)
        if own:
            listing.lines[place] = _translated(line, own, code, ruleset)
    if lacking:
        names = listed(map(_name_of, lacking), most=_MOST_NAMED)
        message = f"Not all in {language}, so partly as first written: {names}."
        listing.findings.append(Finding("missing-field", message, "Fill in their translations.", lacking[0], "warning"))
    elif not is_there:
        others = {each for found in families.values() for family in found for each in family.unread_languages(ruleset)}
        if codes := present if code else sorted(others):
            start = f"No column is in {language}. There are" if code else "Not printed are the"
            listing.notes.append(f"{start} columns in {listed(codes)}; pass {option('language', codes[0])} for those.")
    return listing


def _meaning(key: str, ruleset: Ruleset) -> str:
    return ruleset.meaning(key) or field_key(key)


def _languages_in(keys: Collection[str], ruleset: Ruleset, wanted: str | None) -> set[str]:
    """A language counts once some column is plainly in it, as `Text DE` and `Spell_de` are and `Attack SE` is not."""
    parts = {key: split for key in keys if field_key(key) not in LIKELY_KEYS and (split := split_language(key))}
    plain = {_meaning(key, ruleset) for key in keys if key not in parts}
    tagged = Counter(_meaning(base, ruleset) for base, _ in parts.values())

    def is_plainly_in(key: str, base: str, code: str) -> bool:
        has_twin = _meaning(base, ruleset) in plain
        if code in _ALSO_WORDS:
            return has_twin and field_key(base) in ("name", "text")
        is_tag = bool(_TAG_IN_SMALL_LETTERS.search(key)) or len(key) - len(base) > len(" (xx)")
        is_twinned = (has_twin and (is_tag or code == wanted or field_key(base) in KIND_FIELDS)) or (
            tagged[_meaning(base, ruleset)] > 1 and (is_tag or (base, "en") in parts.values())
        )
        return field_key(base) in _WORDED or is_twinned

    return {code for key, (base, code) in parts.items() if is_plainly_in(key, base, code)}


def _families(keys: tuple[str, ...], languages: set[str], ruleset: Ruleset) -> list[_Translations]:
    families: dict[str, _Translations] = {}
    for key in keys if languages else ():
        if (split := split_language(key)) and split[1] in languages and field_key(key) not in LIKELY_KEYS:
            families.setdefault(_meaning(split[0], ruleset), _Translations(split[0])).tagged.setdefault(split[1], key)
    for key in keys if families else ():
        if family := families.get(_meaning(key, ruleset)):
            family.plain = key
    codes = [code for family in families.values() for code in family.tagged]
    has_plain = any(family.plain for family in families.values())
    for family in families.values():
        family.usual = family.plain or family.key_for("en" if has_plain or "en" in codes else codes[0])
        if STAND_INS.get(field_key(family.base)) == "name" and not (family.plain or _has_name(keys, ruleset)):
            family.base = "name"
    # A game may have a field of its own for each language, and no general one.
    return [
        family
        for family in families.values()
        if family.plain
        or ruleset.meaning(family.base)
        or not any(ruleset.meaning(key) for key in family.tagged.values())
    ]


def _has_name(keys: Iterable[str], ruleset: Ruleset) -> bool:
    return any(ruleset.card_keys.get(base_key(key)) == "name" for key in keys)


def _lacks(card: Node, families: list[_Translations], code: str) -> bool:
    cells = card.entries
    if not families:
        return any(cell.value and _WORDED.get(field_key(key)) in ("text", "flavor") for key, cell in cells.items())

    def has(key: str | None) -> bool:
        return bool(key and cells[key].value)

    return any(has(family.usual) and not has(family.key_for(code)) for family in families)


def _translated(line: Line, families: list[_Translations], code: str | None, ruleset: Ruleset) -> Line:
    cells = line.node.entries
    replaced: dict[str, tuple[str, Node]] = {}
    for family in families:
        wanted = family.key_for(code) if code else None
        if not (place := family.usual or wanted):
            continue
        node = cells[place]
        if wanted and wanted != place and (translation := cells[wanted]).value:
            # It goes on counting as the original, so that deck lists and rules work in any language.
            runs = translation.runs if isinstance(translation, Cell) else ()
            node = Cell(node, translation.shown, runs) if node.text and translation.text else translation
        replaced[place] = family.plain or family.base, node
    tagged = [key for family in families for key in family.tagged.values()]
    set_aside = {key for key in tagged if not ruleset.meaning(key)}
    entries = {}
    for key, node in cells.items():
        if key not in set_aside:
            entries[key] = node
        if key in replaced:
            entries.update([replaced[key]])
    return Line(Translated(line.node, entries), line.section)


def _name_of(card: Node) -> str:
    for key, cell in card.entries.items():
        if cell.text and field_key((split_language(key) or (key,))[0]) in HEADINGS["name"]:
            return quote(cell.text)
    return f"{'row' if card.source.is_table else 'line'} {card.line}"

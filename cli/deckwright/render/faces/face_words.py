"""What a card says, field by field and as a whole text box."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Any

from deckwright.checks.scope import CardView
from deckwright.load.glossary import Keyword
from deckwright.model.names import name_key, singulars
from deckwright.model.nodes import Cell
from deckwright.model.notations import placeholder_pattern
from deckwright.model.resources import ANY, Price, prices_in
from deckwright.model.values import is_number, show
from deckwright.model.wording import Wording, in_words
from deckwright.render.faces.face_data import CardData, Replacer, shortened
from deckwright.render.faces.look import Look
from deckwright.render.faces.pictures.symbols import symbol_called
from deckwright.render.faces.text.reminders import Glossary

# More of one symbol than this are quicker to read as a number.
_MOST_REPEATS, _MOST_SYMBOLS = 4, 5
# These show whatever a card has. Any other template says itself which fields it wants.
_FACES_FOR_ANY_GAME = ("general", "minimal", "full-art")
# A field with any of these says itself how its parts are worded.
_WORDING_KEYS = {"text", "words", "join", "items", "properties", "additional_properties", "notation"}
# As much as one tag of card text can hold.
_STRETCH = re.compile(r"\S(?:.{0,900}\S)?")


class Phrasing:
    """What the wording of every card of a deck goes by."""

    def __init__(self, look: Look, glossary: Glossary, views: list[CardView]) -> None:
        self.look = look
        self.glossary = glossary
        self.replace = Replacer(look.spec.replace)
        spec = look.spec
        blanks = (name for group in look.groups for name in group.names if spec.groups)
        # The fields that the ruleset asks for, which print even from a hidden column.
        self.named = {"name", *(spec.stats or ()), *(spec.subtitle or ()), *(spec.text or ()), *blanks}
        if any(view.scope.ruleset.is_inferred for view in views[:1]):
            self.named = {"name"}
        with_names = Counter(((view.card.at.source, view.card.sheet), "name" in view.card.fields) for view in views)
        # The files and tabs in which a card with no name is a slip.
        self.of_named_cards = {
            source for source, _ in with_names if with_names[source, True] > with_names[source, False]
        }
        values = {
            name: {name_key(item) for view in views for item in _items(CardData(view)[name])} for name in look.subtitle
        }
        uses = Counter(value for each in values.values() for value in each)
        # `Wood` alone would not say whether it is what the card gains or what it pays.
        self.labelled = {name for name, each in values.items() if any(uses[value] > 1 for value in each)}
        prices = {price for view in views for price in self.prices(view) or () if price.resource != ANY}
        self.plain_resources = self._plain_resources({price.resource for price in prices if not price.is_symbol})
        look.learn_values(None, {price.resource for price in prices if price.is_symbol} - {"x"})

    def prices(self, view: CardView) -> tuple[Price, ...] | None:
        written = None if view.scope.ruleset.spec.cost else view.scope.ruleset.written_cost(view.card.fields)
        return prices_in(self.replace(written)) if isinstance(written, str) else None

    def _plain_resources(self, resources: set[str]) -> set[str]:
        """Those that have to be named in words, having no symbol or one that another has too."""
        lacking = {name for name in resources if not self.look.own_symbol(name)}
        kinds = {
            name: min(singulars(name)[:1] + [form for form in singulars(name) if form in resources], key=len)
            for name in lacking
        }
        symbols = {kind: symbol_called(kind) for kind in kinds.values()}
        uses = Counter(symbols.values())
        return {name for name, kind in kinds.items() if not symbols[kind] or uses[symbols[kind]] > 1}


def _items(value: Any) -> list[str]:
    return [show(item) for item in (value if isinstance(value, list) else [value]) if item is not None]


def _is_nested(value: Any) -> bool:
    """It has named parts within parts, which would run together on one line."""
    parts = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
    return any(isinstance(part, dict) or _is_nested(part) for part in parts)


def _outline(value: Any) -> list[str]:
    """A line for each item."""

    def flat(part: Any) -> str:
        if isinstance(part, dict):
            return " · ".join(f"*{label(key)}:* {flat(item)}" for key, item in part.items() if item is not None)
        return ", ".join(map(flat, part)) if isinstance(part, list) else show(part)

    def label(key: object) -> str:
        return show(key).replace("_", " ").capitalize()

    if not _is_nested(value):
        return [f"• {flat(value)}"]
    if isinstance(value, list):
        return [line for item in value for line in _outline(item)]
    parts = (
        [f"*{label(key)}:*", *_outline(item)] if _is_nested(item) else [flat({key: item})]
        for key, item in value.items()
    )
    return [line for lines in parts for line in lines]


class FaceWords:
    def __init__(self, view: CardView, phrasing: Phrasing, strict: bool) -> None:
        self._view = view
        self._phrasing = phrasing
        self._look = phrasing.look
        self._ruleset = view.scope.ruleset
        hidden = set(filter(view.card.is_hidden, view.card.places)) - phrasing.named
        self._hidden = {name for name in hidden if not self._ruleset.is_claim(name)}
        self._withheld = self._hidden if self._look.spec.template in _FACES_FOR_ANY_GAME else set()
        self._values = CardData(view, strict, withheld=self._withheld)
        self.card = CardData(view, strict, phrasing.replace, self._withheld)
        # A template asks for the same words several times, to measure them and to place them.
        self._said: dict[tuple[str, str], str] = {}

    def helpers(self) -> dict[str, Any]:
        methods = self.words, self.worded, self.filled, self.rules_text, self.cost_text, self.name_parts, self.cost_term
        return {each.__name__: each for each in methods}

    @property
    def has_name(self) -> bool:
        """Among named cards, one that lacks a name goes by its place, so that it does not pass for finished."""
        card = self._view.card
        return "name" in card.fields or (not card.id and (card.at.source, card.sheet) in self._phrasing.of_named_cards)

    def words(self, name: str, style: str = "") -> str:
        """A field's value as it reads on a card."""
        if (name, style) not in self._said:
            self._said[name, style] = self._find_words(name, style)
        return self._said[name, style]

    def _find_words(self, name: str, style: str) -> str:
        field = self._ruleset.fields.get(name) or self._ruleset.spec.choices.get(name)
        value, card = self._values[name], self._view.card
        has_own_words = "|" in style or (field and show(value) in field.words)
        if (words := card.shown(name)) is None or value != card.fields[name] or has_own_words:
            words = in_words(shortened(value) if is_number(value) else value, field, self._ruleset, style)
        words = str(self._phrasing.replace(words))
        return self._emphasised(name, words) if name in ("text", "flavor") else words

    def _emphasised(self, name: str, words: str) -> str:
        """With its cell's bold and italic as markup, unless the words are no longer the cell's."""
        cell = self._view.card.places.get(name)
        if not (isinstance(cell, Cell) and cell.runs):
            return words
        runs = [
            (str(self._phrasing.replace("".join(text for text, _ in alike))), emphasis)
            for emphasis, alike in groupby(cell.runs, key=itemgetter(1))
        ]
        if "".join("".join(text for text, _ in runs).split()) != "".join(words.split()):
            return words
        # Flavour text is in italics anyway, and italics within that would be upright.
        is_slanted = name == "flavor" and all(emphasis.is_italic for text, emphasis in runs if text.strip())
        marked = []
        for text, emphasis in runs:
            tagged = r"<i>\g<0></i>" if emphasis.is_italic and not is_slanted else r"\g<0>"
            marked.append(_STRETCH.sub(f"<b>{tagged}</b>" if emphasis.is_bold else tagged, text))
        return "".join(marked).strip()

    def worded(self, names: Iterable[str]) -> list[str]:
        labelled = self._phrasing.labelled
        said = ((name, self.words(name)) for name in names)
        return [f"{self._look.label(name)}: {words}" if name in labelled else words for name, words in said if words]

    def filled(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if self._values[name] is not None and self._view.card.shown(name) != ""]

    def cost_text(self) -> str:
        """The cost, with a resource as its symbol between braces."""
        if "cost" in self._withheld:
            return ""
        if not (prices := self._phrasing.prices(self._view)):
            written = self._ruleset.written_cost(self._view.card.fields)
            return str(self._phrasing.replace(written)) if prices == () else self.words("cost")
        is_few = sum(price.amount for price in prices if price.resource != ANY) <= _MOST_SYMBOLS
        parts = [self._price(price, is_few) for price in prices]
        return re.sub(r"(?<=\}) (?=\{)", "", " ".join(parts))

    def _price(self, price: Price, is_few: bool) -> str:
        amount, resource = price.amount, price.resource
        if resource in (ANY, "x"):
            return show(amount) if resource == ANY else "X"
        if resource in self._phrasing.plain_resources and not price.is_symbol:
            return f"{show(amount)}\u00a0{resource}"
        is_repeated = is_few and isinstance(amount, int) and 0 < amount <= _MOST_REPEATS
        return f"{{{resource}}}" * int(amount) if is_repeated else f"{show(amount)}{{{resource}}}"

    def rules_text(self, drawn: list[str] | None = None, *, has_text: bool = True) -> str:
        """The card's text, after each field that is not `drawn` elsewhere on the face, and then any reminders."""
        look = self._look
        others = [name for name in [*look.subtitle, *look.stats, *look.text] if name not in look.implied]
        names = [
            name for name in (look.text if drawn is None else others) if name not in (drawn or ()) and name != "flavor"
        ]
        last = names.index("text") if "text" in names else len(names)
        groups = [group for group in look.groups if not set(group.names) & set(drawn or ())]
        explained: set[str] = set()
        lines = [self._line(name, explained) for name in names[:last]] + [self._group(group) for group in groups]
        is_grouped = any("text" in group.names for group in groups)
        lines += [self._line(name, explained) for name in names[last:] or ["text"] * (has_text and not is_grouped)]
        return "\n".join(filter(None, [*lines, *(self._reminders(explained) if has_text else ())]))

    def text_with_reminders(self) -> str:
        explained: set[str] = set()
        return "\n".join(filter(None, [self._line("text", explained), *self._reminders(explained)]))

    def as_keywords(self, words: str) -> str:
        """A line for each, with its reminder."""
        return self._keyword_lines(words, set()) or words

    def reminder_of(self, word: str) -> str:
        return self._explanation(keyword) if (keyword := self._phrasing.glossary.look_up(word)) else ""

    def value(self, name: str) -> Any:
        """As it is written, in any language."""
        return self._values[name]

    def _line(self, name: str, explained: set[str]) -> str | None:
        value, words, field = self._values[name], self.words(name), self._ruleset.fields.get(name)
        if value is False or not words or name in self._hidden:
            return None
        if listed := self._keyword_lines(self._look.label(name) if value is True else words, explained):
            return listed
        if name == "text":
            return "\n".join(self._keyword_lines(line, explained) or line for line in words.split("\n"))
        if value is True:
            return f"**{self._look.label(name)}**"
        if (
            field
            and isinstance(value, list)
            and "abilities" not in field.type
            and any(show(item) in field.words for item in value)
        ):
            return (field.join or "\n").join(
                self._phrasing.replace([field.words.get(show(item), show(item)) for item in value])
            )
        if (
            _is_nested(value)
            and not (field and field.model_fields_set & _WORDING_KEYS)
            and not (field and "abilities" in field.type)
        ):
            return "\n".join([f"**{self._look.label(name)}:**", *map(self._phrasing.replace, _outline(value))])
        abilities = [each for each in self._ruleset.fields.values() if "abilities" in each.type]
        is_unlabelled = field and (field.title == "" or (len(abilities) == 1 and abilities[0] is field))
        words = self._emphasised(name, words)
        return words if is_unlabelled else f"**{self._look.label(name)}:** {words}"

    def _group(self, group: Wording) -> str | None:
        def word_for(name: str, style: str) -> str | None:
            if name not in self._ruleset.fields:
                return None
            if name in self._hidden:
                return ""
            words = self.words(name, "" if style == "symbol" else style)
            if style == "symbol" and words and self._look.own_symbol(words):
                return f"{{{words}}}"
            return f"{{{words}}}\u00a0{words}" if style == "symbol" and symbol_called(words) else words

        # A number that is left standing among empty columns says nothing.
        telling = (name for name in group.names if name in group.essential_names or not self._is_a_number(name))
        if not any(word_for(name, "") for name in (telling if group.essential_names else group.names)):
            return None
        line = group.fill(word_for, lambda name: word_for(name, "") == "")
        return line.replace("****", "").strip(" :")

    def _is_a_number(self, name: str) -> bool:
        return name in self._ruleset.fields and is_number(self._values[name])

    def _keyword_lines(self, text: str, explained: set[str]) -> str | None:
        """For a list of keywords, a line each. One that the glossary lacks may be among them."""
        glossary = self._phrasing.glossary
        if not glossary or "\n" in text:
            return None
        words = [word.strip(" .*") for word in re.split("[,;]", re.sub("</?[bi]>", "", text))]
        found = [glossary.look_up(word) for word in words]
        if not any(found) or any(
            len(word.split()) > 3 for word, keyword in zip(words, found, strict=True) if not keyword
        ):
            return None
        explained.update(map(name_key, words))
        return "\n".join(
            self._reminder(each) if each else f"**{word}**" for word, each in zip(words, found, strict=True) if word
        )

    def _reminders(self, explained: set[str]) -> list[str]:
        """For keywords on the type line, and those that the card's own text mentions."""
        glossary = self._phrasing.glossary
        if not glossary:
            return []
        on_type_line = (glossary.look_up(item) for name in self._look.subtitle for item in _items(self._values[name]))
        found = [*filter(None, on_type_line), *glossary.mentioned_in(self.words("text"))]
        wanted = {name_key(keyword.word): keyword for keyword in found if keyword.reminder}
        return [self._reminder(keyword) for key, keyword in wanted.items() if key not in explained]

    def _explanation(self, keyword: Keyword) -> str:
        def own_value(match: re.Match[str]) -> str:
            name = self._ruleset.meaning(match[1]) or ""
            is_field = name in self._ruleset.fields and not self._look.own_symbol(match[1])
            return (self.words(name) if is_field else "") or match[0]

        return re.sub(r"\{([^{}]+)\}", own_value, " ".join(self._phrasing.replace(keyword.reminder).split()))

    def _reminder(self, keyword: Keyword) -> str:
        reminder = self._explanation(keyword)
        icon = next(
            (word for word in (keyword.word, keyword.word.rpartition(" ")[0]) if word and self._look.own_symbol(word)),
            None,
        )
        heading = (f"{{{icon}}}\u00a0" if icon else "") + f"**{keyword.word}**"
        return f"{heading} <i>({reminder})</i>" if reminder else heading

    def name_parts(self, name: str, color: str) -> list[tuple[str, str | None]]:
        """The card's name for `label`, with the placeholders of a field picked out in a colour."""
        title, parts, done = self._view.card.name, [], 0
        spans = sorted(
            match.span() for key in self._values[name] or () for match in placeholder_pattern(key).finditer(title)
        )
        for start, end in spans:
            if start >= done:
                parts += [(title[done:start], None), (title[start:end], color)]
                done = end
        return [*parts, (title[done:], None)]

    def cost_term(self, name: str) -> Any:
        return self._view.terms().get(name)

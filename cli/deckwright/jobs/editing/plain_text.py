"""What a card says once it is printed: with no markup, and with its keywords' reminders."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from deckwright.files.workspace import Workspace
from deckwright.load.glossary import read_glossary
from deckwright.model.deck import Deck
from deckwright.model.names import name_key, rough_key
from deckwright.render.faces.face_data import Replacer
from deckwright.render.faces.layout import layouts_of
from deckwright.render.faces.text.card_text import rich_paragraphs
from deckwright.render.faces.text.fonts import Style
from deckwright.render.faces.text.reminders import Glossary

_PLAIN = Style(400, False)
_MARKUP = re.compile(r"[*<{\\]")
# Thai, Lao, Myanmar, Khmer, Japanese and Chinese put no spaces between words.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]")


class Stretch(NamedTuple):
    text: str
    is_bold: bool = False
    is_italic: bool = False
    is_symbol: bool = False


def stretches(text: str) -> list[Stretch]:
    if not _MARKUP.search(text):
        return [Stretch(text)] if text else []
    found: list[Stretch] = []
    for paragraph in rich_paragraphs(text, _PLAIN, lambda _: True):
        for word in paragraph.words:
            found += (Stretch(run.text, run.style.weight > 400, run.style.italic, run.is_symbol) for run in word)
            found.append(Stretch(" "))
        found[-1] = Stretch("\n")
    return found[:-1]


def unmarked(text: str) -> str:
    return "".join(f"‹{each.text}›" if each.is_symbol else each.text for each in stretches(text))


def _words_of(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", name_key(text).replace("'", ""))
    return words if text.isascii() else list(map(rough_key, words))


def search_terms(search: str) -> list[str]:
    """Each is looked for in what `PrintedWords.to_search` gives: a word at the start of one, and a number whole."""
    terms = []
    for typed in search.split():
        words = _words_of(typed)
        start, end = "" if _UNSPACED.match(typed) else " ", " " if typed[-1].isdigit() else ""
        terms.append(start + " ".join(words) + end if words else typed)
    return terms


class PrintedWords:
    def __init__(self, deck: Deck) -> None:
        self._layouts, self._language = layouts_of(deck.ruleset), deck.language
        self._replace = Replacer({old: new for each in self._layouts for old, new in each.spec.replace.items()})

    @cached_property
    def _glossary(self) -> Glossary:
        places = {
            written: layout.at("glossary", index).holding(written)
            for layout in self._layouts
            for index, written in enumerate(layout.spec.glossary)
        }
        return Glossary(word for at in places.values() for word in read_glossary(Workspace(), at, self._language)[0])

    def to_search(self, values: Iterable[str]) -> str:
        texts = [unmarked(text) for value in values for text in dict.fromkeys([value, self._replace(value)])]
        if glossary := self._glossary:
            listed = (glossary.look_up(item.strip(" .")) for text in texts for item in re.split("[,;\n]", text))
            keywords = [*filter(None, listed), *glossary.mentioned_in("\n".join(texts))]
            texts += [unmarked(keyword.reminder) for keyword in keywords]
        text = "\n".join(texts)
        signs = "".join(re.findall(r"[^\w\s]", text))
        return f" {' '.join(_words_of(text))} |{signs}"

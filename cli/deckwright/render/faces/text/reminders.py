"""Finds a glossary's keywords in what a card says."""

import re
from collections.abc import Iterable
from functools import cached_property

from deckwright.load.glossary import Keyword
from deckwright.model.names import name_key

# In `Armor N` or `Armor X`, the letter stands for the card's number.
_VARIABLE = re.compile(r"\b[NX]\b")
_NUMBERED = re.compile(r"(.*?)\s+([0-9]+|X)")


class Glossary:
    def __init__(self, keywords: Iterable[Keyword]) -> None:
        self._keywords = {name_key(re.sub(r"\s+[NX]$", "", each.word)): each for each in keywords}

    def __bool__(self) -> bool:
        return bool(self._keywords)

    def look_up(self, text: str) -> Keyword | None:
        """With the card's own spelling, and its number filled in."""
        if keyword := self._keywords.get(name_key(text)):
            return keyword._replace(word=text)
        if (match := _NUMBERED.fullmatch(text)) and (keyword := self._keywords.get(name_key(match[1]))):
            return keyword._replace(word=text, reminder=_VARIABLE.sub(match[2], keyword.reminder))
        return None

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        words = (re.sub(r"\s+[NX]$", "", each.word) for each in self._keywords.values())
        either = "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))
        return re.compile(rf"(?<![\w{{])(?:{either or '(?!)'})(?: (?:[0-9]+|X))?(?![\w}}])")

    def mentioned_in(self, text: str) -> list[Keyword]:
        """Only with the glossary's own capitals, so that `Guard` is a keyword and `guard the gate` is not."""
        words = dict.fromkeys(self._pattern.findall(text)) if self else {}
        return [keyword for word in words if (keyword := self.look_up(word))]

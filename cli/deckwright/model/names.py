"""When two spellings mean the same thing, and what a misspelling was meant to be."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_SAME_MARKS = str.maketrans(
    dict.fromkeys("‘’‛ʼ`´′", "'") | dict.fromkeys("“”„", '"') | dict.fromkeys("\u200b\ufeff\u00ad", None)
)
_SEPARATORS = re.compile(r"[\s_-]+")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "–": "-", "—": "-"})


@lru_cache(maxsize=65_536)
def name_key(text: str) -> str:
    """Equal for names that differ only in case, spacing or kind of apostrophe."""
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFC", text.translate(_SAME_MARKS))
    return " ".join(text.casefold().split())


@lru_cache(maxsize=4096)
def field_key(text: str) -> str:
    """Equal for `Max Copies`, `max-copies`, `max_copies` and `maxCopies`."""
    return _SEPARATORS.sub("", name_key(text))


def rough_key(text: str) -> str:
    """A name without its accents and spaces. Two different cards may share one."""
    key = name_key(text).replace(" ", "")
    if key.isascii():
        return key
    letters = unicodedata.normalize("NFKD", key.translate(_LIGATURES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def singulars(word: str) -> list[str]:
    """The word, and what it may be the plural of."""
    return list(dict.fromkeys([word, word.removesuffix("s"), re.sub("ies$", "y", word), word.removesuffix("es")]))


def closest(word: str, options: Iterable[str], cutoff: int = 70) -> str | None:
    """The option that `word` most resembles, if any is near enough to suggest."""
    from rapidfuzz import fuzz, process

    match = process.extractOne(word, list(options), scorer=fuzz.ratio, processor=str.lower, score_cutoff=cutoff)
    return match[0] if match else None


def misspelling_of(word: str, options: Iterable[str]) -> str | None:
    """The option that `word` is so near to that it can hardly be meant as a different word."""
    typed = field_key(word)
    for option in options:
        known = field_key(option)
        # The first tests are cheap, and usually spare the import.
        if len(known) > 3 and abs(len(known) - len(typed)) <= 2 and len(set(known) ^ set(typed)) <= 2:
            from rapidfuzz import fuzz
            from rapidfuzz.distance import OSA

            if OSA.distance(typed, known) <= 1 or fuzz.ratio(typed, known) >= 82:
                return option
    return None


def suggest(word: str, options: Iterable[str], otherwise: str | None = None) -> str:
    """A hint that offers the nearest option, or else says `otherwise` or lists the options."""
    options = list(options)
    begun = (option for option in options if len(word) > 2 and option.lower().startswith(word.lower()))
    if near := closest(word, options, 85) or next(begun, None) or closest(word, options):
        return f"Did you mean {quote(near)}?"
    if otherwise is not None:
        return otherwise
    return f"Use {listed(options, 'or')}." if options else "Remove it."


def listed(items: Iterable[object], conjunction: str = "and", most: int = 20) -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def quote(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= 70 else f'"{text[:67]}..."'


def one_line(text: str) -> str:
    """With nothing in it that a terminal would obey. Each character stays one character."""
    return _CONTROL.sub(lambda match: " " if match[0].isspace() else "?", text)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def file_stem(text: str) -> str:
    """A name as part of a file name that is safe on any system."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold()))
    stem = "-".join(words)[:50].strip("-") or "card"
    # Windows keeps these for devices, whatever the extension.
    return f"{stem}-card" if re.fullmatch(r"con|prn|aux|nul|com[0-9]|lpt[0-9]", stem) else stem

"""Fields that belong together, such as `bonus1_num` and `bonus1_type`, and the pattern that prints them as one line."""

import re
from collections.abc import Collection, Mapping

from deckwright.model.names import field_key

_BLANK = re.compile(r"\{([^{}:]+)(:[^{}]*)?\}")
_PARTS = {
    "amount": "num number amount amt qty quantity count value val",
    "kind": "type kind resource res icon symbol",
    "name": "name title",
    "text": "text txt desc description effect rules",
}
_PART_BY_WORD = {word: part for part, words in _PARTS.items() for word in words.split()}
_MOST_NUMBERED = 20


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[0-9]+|[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*", name)]


def guess_groups(headings: Mapping[str, str], numeric: Collection[str]) -> list[str]:
    """`headings` has each field's name as people wrote it, since `AbilityText` shows its words."""
    stems: dict[tuple[str, ...], dict[str, str]] = {}
    for name, heading in headings.items():
        words = _words(heading)
        index = max((at for at, word in enumerate(words) if word in _PART_BY_WORD), default=len(words))
        part = _PART_BY_WORD[words[index]] if index < len(words) else "amount" if name in numeric else "name"
        stems.setdefault((*words[:index], *words[index + 1 :]), {}).setdefault(part, name)
    patterns = []
    for stem, parts in stems.items():
        said = " ".join(word for word in stem if not word.isdigit()).capitalize()
        blanks = {part: f"{{{name}{':symbol' if part == 'kind' else ''}}}" for part, name in parts.items()}
        amount = " ".join(blanks[part] for part in ("amount", "kind") if part in parts)
        if not said or len(parts) < 2 or parts.keys() == {"kind", "text"}:
            continue
        if "name" in parts:
            patterns.append(
                f"**{blanks['name']}**"
                + (f"[ {amount}]" if amount else "")
                + (f"[: {blanks['text']}]" if "text" in parts else "")
            )
        else:
            patterns.append(f"**{said}:** {amount}" + (f" {blanks['text']}" if "text" in parts else ""))
    return patterns


def expand(pattern: str, card_keys: Mapping[str, str]) -> list[str]:
    """One pattern for each number that `#` can stand for, with each field under its own name."""

    def numbered(number: int) -> str | None:
        known = []

        def blank(match: re.Match[str]) -> str:
            name = card_keys.get(field_key(match[1].replace("#", str(number))))
            known.append(name is not None)
            return f"{{{name}{match[2] or ''}}}" if name else "" if "#" in match[1] else match[0]

        text = _BLANK.sub(blank, pattern)
        return text.replace("#", str(number)) if any(known) and is_numbered else text if any(known) else None

    is_numbered = any("#" in match[1] for match in _BLANK.finditer(pattern))
    return [text for number in range(_MOST_NUMBERED + 1 if is_numbered else 1) if (text := numbered(number))]

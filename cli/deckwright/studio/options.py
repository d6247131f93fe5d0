"""How a message is worded for someone who is in a browser, where no flag can be typed."""

import re
from collections.abc import Iterable

from deckwright.model.options import as_flag

# The studio's own controls, by the option that each stands for.
_CONTROLS = {
    "allow_illegal": "“Play illegal decks too”",
    "as_pool": "“Read it as”",
    "aids": "“The game’s aids too”",
    "base_url": "“Address of the images”",
    "games": "matches",
    "backs": "“Backs”",
    "bleed": "“Bleed”",
    "by": "“Separately for each”",
    "draws": "the number of cards",
    "force": "“Replace it anyway”",
    "game": "“Game”",
    "gap": "“Gap”",
    "like": "“Cards like this one”, in its close-up",
    "paper": "“Paper”",
    "shop": "“Print shop”",
    "seats": "“Players”",
    "size": "“Card size”",
    "target": "“Estimate”",
    "unique": "“One of each”",
    "where": "“Only cards where”",
}
_NO_CONTROL = "the command line's "
_REWORDINGS: tuple[tuple[str, str], ...] = (
    (r"Add `choices: [^`]*` or pass", "Choose"),
    (r", move it to `notes`, or list it under the ruleset's `fields`", ", or move it to the card's notes"),
    (
        r"Name the file that defines the cards, with .*",
        "Check its spelling, or start the deck from the file that has it.",
    ),
    (r"\bpass “", "use “"),
    (r"\b(?:Pass|Add) “", "Use “"),
)
_FOR_A_TERMINAL = re.compile(rf"{_NO_CONTROL}|`(?:deckwright|pip|validate) | --[a-z]+ [\"A-Z]")
_FOR_AN_EDITOR = re.compile(r"under (?:the ruleset's )?`|`\w+:[^`]*`")
# The end of a sentence, or the start of an alternative that can stand alone.
_CLAUSE_END = re.compile(r"((?<=[.?]) (?=[A-Z`])|; |, or (?=pass |use |give |write |list ))")


def in_the_studios_words(name: str, value: object) -> str:
    if name == "choices" and str(value).endswith("=..."):
        return f"“{str(value).removesuffix('=...').capitalize()}” beside the deck"
    if name not in _CONTROLS:
        return _NO_CONTROL + as_flag(name, value)
    return _CONTROLS[name] if value is None or value is True else f"{_CONTROLS[name]} {value}"


def for_the_page(advice: str, is_about_yaml: bool = False) -> str:
    """Leaves out what cannot be done from a browser. Advice on YAML stays where the fault is in a file of it."""
    for pattern, replacement in _REWORDINGS:
        advice = re.sub(pattern, replacement, advice)
    parts, kept = _CLAUSE_END.split(advice), ""
    for joint, clause in zip([" ", *parts[1::2]], parts[::2], strict=True):
        if _FOR_A_TERMINAL.search(clause) or (not is_about_yaml and _FOR_AN_EDITOR.search(clause)):
            kept += "." if kept and not kept.endswith((".", "?")) else ""
        elif not kept or kept.endswith((".", "?")):
            kept += f" {clause[:1].upper()}{clause[1:]}" if joint != " " else f" {clause}"
        else:
            kept += joint + clause
    return kept.strip()


def notes_for_the_page(notes: Iterable[str]) -> list[str]:
    return [note for note in map(for_the_page, notes) if note]

"""How a message names an option to someone who is in a browser, where no flag can be typed."""

from deckwright.model.options import as_flag

# The studio's own controls, by the option that each stands for.
_CONTROLS = {
    "all_sheets": "“Read every tab”",
    "allow_illegal": "“Play illegal decks too”",
    "as_pool": "“Read it as”",
    "aids": "“The game’s aids too”",
    "base_url": "“Address of the images”",
    "games": "matches",
    "backs": "“Backs”",
    "bleed": "“Bleed”",
    "by": "“Separately for each”",
    "draws": "the number of cards",
    "game": "“Game”",
    "gap": "“Gap”",
    "paper": "“Paper”",
    "size": "“Card size”",
    "target": "“Estimate”",
    "unique": "“One of each”",
    "where": "“Only cards where”",
}
# Those with no control that `deckwright studio` takes.
_AT_THE_START = (
    "pools",
    "choices",
    "settings",
    "sheet",
    "encoding",
    "language",
    "engine_file",
    "template",
    "art",
    "icons",
    "font",
)


def in_the_studios_words(name: str, value: object) -> str:
    if name == "choices" and str(value).endswith("=..."):
        return f"“{str(value).removesuffix('=...').capitalize()}” beside the deck"
    if name in _AT_THE_START:
        return f"{as_flag(name, value)} (when starting the studio)"
    if name not in _CONTROLS:
        return f"the command line's {as_flag(name, value)}"
    return _CONTROLS[name] if value is None or value is True else f"{_CONTROLS[name]} {value}"

"""A table of keywords, each with its reminder text and perhaps an icon."""

from typing import NamedTuple

from deckwright.files.paths import display_path, is_within
from deckwright.files.workspace import Workspace
from deckwright.load.formats.languages import translate
from deckwright.load.formats.opener import open_card_file
from deckwright.load.ruleset.reader import bare_ruleset
from deckwright.model import limits
from deckwright.model.finding import CardsError, DeckwrightError, Finding
from deckwright.model.names import field_key, quote
from deckwright.model.nodes import Node

_HEADINGS = {
    "keyword": "keyword keywords name term word ability sigil trait status condition",
    "reminder": "remindertext reminder text description rulestext rules meaning definition effect explanation",
    "icon": "icon symbol image",
}


class Keyword(NamedTuple):
    word: str
    reminder: str
    icon: Node | None


def read_glossary(
    workspace: Workspace, written: Node, language: str | None = None
) -> tuple[list[Keyword], list[Finding]]:
    """Whatever is wrong is a warning, since cards can be printed without their reminders."""

    def warning(message: str, hint: str | None, at: Node = written) -> Finding:
        return Finding("glossary", message, hint, at, "warning")

    headings_hint = "Give it a header row with the columns Keyword and Text."
    no_table = warning(f"{written.text} is not a table of keywords.", headings_hint)
    try:
        name = display_path(workspace.path_named(written.text, written))
        file = open_card_file(workspace, name, named_at=written)
        bare = bare_ruleset()
        rows = [line.node for line in translate(file.listing(bare), bare, language).lines]
    except CardsError:
        # It may be any file on this computer, so nothing of it is quoted.
        return [], [no_table]
    except DeckwrightError as error:
        return [], [warning(found.message, found.hint) for found in error.findings]
    keys = list(dict.fromkeys(key for row in rows[:50] for key in row.entries))
    columns = {
        role: next((key for word in words.split() for key in keys if field_key(key) == word), None)
        for role, words in _HEADINGS.items()
    }
    others = [key for key in keys if key not in columns.values()]
    if not columns["reminder"] and len(keys) == 2 and is_within(name, written.source.folder):
        columns["reminder"] = keys[1]
    if not columns["keyword"] and others and others[0] == keys[0]:
        columns["keyword"] = keys[0]
    if not columns["keyword"] or not columns["reminder"]:
        lacks = f"{written.text} has no column of {'reminder text' if columns['keyword'] else 'keywords'}."
        return [], [warning(lacks, headings_hint)]
    if len(rows) > limits.KEYWORDS:
        return [], [warning(f"{written.text} has more than the limit of {limits.KEYWORDS:,} keywords.", None)]
    keywords, findings = [], []
    for row in rows:
        word, reminder, icon = (row.entry(columns[role] or "") for role in _HEADINGS)
        if len(word.shown.strip()) > limits.KEYWORD_CHARACTERS:
            message = f"This keyword is longer than the limit of {limits.KEYWORD_CHARACTERS} characters."
            findings.append(warning(message, "Shorten it, or remove the row.", word))
        elif word.shown.strip():
            # A card may have the original word, where its own column of keywords is not translated.
            spellings = dict.fromkeys([word.shown, *([word.text] if language else [])])
            keywords += [
                Keyword(" ".join(each.split()), reminder.shown.strip(), icon if icon.text else None)
                for each in spellings
                if 0 < len(each.strip()) <= limits.KEYWORD_CHARACTERS
            ]
        elif reminder.text:
            findings.append(warning(f"{quote(reminder.text)} has no keyword.", "Fill it in, or remove the row.", word))
    return keywords, findings

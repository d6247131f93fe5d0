"""The Game screen's Look."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, Field

from deckwright.files.paths import is_within, real_path, relative_path
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing import appearance
from deckwright.jobs.editing.appearance import Appearance, SymbolImage
from deckwright.jobs.editing.faces import FaceDrawer
from deckwright.jobs.editing.ruleset_file import ABSENT, Revision
from deckwright.jobs.editing.supplies import ENDINGS, FONT_ENDINGS, files_in, upload
from deckwright.model.finding import usage_error
from deckwright.model.names import quote
from deckwright.studio.game import cards_file, game_of
from deckwright.studio.replies import drawn
from deckwright.studio.session import Session

Text = Annotated[str, Field(max_length=300)]
# Each setting's path under `print`, and its words.
_SETTINGS = {
    "template": (("template",), "the face"),
    "size": (("size",), "the card size"),
    "color_by": (("color_by",), "what picks the colour"),
    "title_font": (("font", "title"), "the font for names"),
    "text_font": (("font", "text"), "the font for text"),
    "art": (("art", "folder"), "the folder of art"),
    "fit": (("art", "fit"), "how art fits"),
    "icons": (("icons",), "the folder of icons"),
    "glossary": (("glossary",), "the reminders"),
    "color": (("palette",), "the colour"),
    "symbol": (("symbols",), "the symbol"),
}
Setting = Literal[
    "template", "size", "color_by", "title_font", "text_font", "art", "fit", "icons", "glossary", "color", "symbol"
]
_USUAL = {"template": "general", "size": "standard", "fit": "auto"}
_PATHS = ("title_font", "text_font", "art", "icons", "glossary")
# What Columns and Look show of `print`.
_SHOWN = {"subtitle", "stats", "text", "groups", "symbol_by", "replace", *(path[0] for path, _ in _SETTINGS.values())}
_MOST_NAMED = 8


def _appearance(session: Session, file: str) -> closing[Appearance]:
    with session.opened(cards_file(session, file)) as opened:
        return closing(Appearance(opened.catalogue.index.deck, session.look, session.workspace()))


def game_look(session: Session, file: str) -> dict[str, Any]:
    with game_of(session, file) as game:
        own = game.own
    with _appearance(session, file) as now:
        return _described(session, now, own)


def _described(session: Session, now: Appearance, own: Revision) -> dict[str, Any]:
    layout, shape = now.layout, now.layout.shape(0)
    lacking = [card.name for card in now.deck.copies() if not now.art_of(card)]
    spec, folders = layout.spec, session.contents.folders
    pictures = {session.name_of(path.parent) for path in files_in(folders, ENDINGS)}
    fonts = {key: getattr(spec.font, key, None) for key in ("title", "text")}
    glossary = (found := now.glossary()) and session.name_of(found)
    if spec.glossary and own.words("print", "glossary") != [glossary]:
        glossary = None
    return {
        "template": spec.template,
        "size": [shape.width, shape.height],
        "sizes": list(appearance.SIZES.items()),
        "colorBy": now.color_by,
        "sorters": now.sorters(),
        "kinds": now.kinds(),
        "stats": now.stats(),
        "swatches": list(appearance.SWATCHES.items()),
        "font": {key: it and session.name_of(layout.path(Workspace(), it, "font", key)) for key, it in fonts.items()},
        "fonts": list(map(session.name_of, files_in(folders, FONT_ENDINGS))),
        "folder": {key: list(map(session.name_of, now.folders(key))) for key in ("art", "icons")},
        "folders": sorted(pictures | {name.partition("/")[0] for name in pictures}),
        "fit": spec.art.fit if spec.art else "auto",
        "takesCardNames": not (spec.art and spec.art.name),
        "cards": len(now.deck.copies()),
        "lacking": len(lacking),
        "lackingNames": lacking[:_MOST_NAMED],
        "icons": [name for folder in now.supplies.icons for name in folder.names()],
        "swaps": list((own.get("print", "replace") or {}).items()),
        "glossary": glossary,
        "usesGlossary": bool(spec.glossary),
        "given": sorted({str(path[0]) for path in layout.given}),
        "kept": [key for key in own.get("print") or () if key not in _SHOWN or (key == "glossary" and not glossary)],
    }


def look_symbols(session: Session, file: str) -> list[SymbolImage]:
    with _appearance(session, file) as now:
        return now.symbols()


def _folders(session: Session, file: str, kind: str) -> list[Path]:
    with _appearance(session, file) as now:
        return now.folders(kind)


def face_choices(session: Session, file: str, key: str, has: list[str]) -> dict[str, Any]:
    """One card in each of the faces that suit any game."""
    with session.opened(cards_file(session, file)) as opened:
        deck, card = opened.catalogue.index.deck, opened.catalogue.card(key)
    choices = {}
    for name in appearance.FACES:
        with closing(FaceDrawer(replace(session.look, template=Path(name)))) as drawer:
            choices[name] = drawn(drawer.show(deck, [card]), [card], has)
    return choices


def set_look(session: Session, file: str, setting: Setting, value: Text | None, of: Text = "") -> None:
    """None takes the game's own choice away. `of` is the value or stat whose colour or symbol it is."""
    (path, words), value = _SETTINGS[setting], value and value.strip()
    if bool(of) != (setting in ("color", "symbol")):
        raise usage_error("A colour or a symbol, and nothing else, is that of some value.")
    with game_of(session, file, f"{words} of {of}" if of else words) as game:
        if value and setting in _PATHS:
            chosen, workbook = session.folder / value, session.folder / value.partition("#")[0]
            if not is_within(chosen, session.folder) or not (chosen.exists() or workbook.is_file()):
                raise usage_error(f"The game's folder has no {quote(value)}.")
            value = relative_path(chosen, game.path.parent)
        if value == _USUAL.get(setting) and not game.own.get("extends"):
            value = None
        if value or not setting.endswith("font"):
            game.own.put(("print", *path, *filter(None, [of])), value or ABSENT)
        else:
            game.own.clear(("print", *path))
        if game.own.changes:
            # A size, colour or symbol is otherwise judged only when cards are printed.
            loader, ruleset = game.trial()
            if setting == "template" and value not in (None, *appearance.FACES):
                raise usage_error(f"There is no face called {quote(value or '')}.")
            Appearance(
                replace(game.cards.deck, ruleset=ruleset, entries=[]), session.look, loader.workspace
            ).layout.shape(0)


def set_swap(session: Session, file: str, text: Annotated[Text, Field(min_length=1)], printed: Text | None) -> None:
    """What prints in place of some text of the cards. With None, that prints as it is again."""
    with game_of(session, file, f"what prints for {text}") as game:
        swaps = (game.own.get("print", "replace") or {}) | {text: printed}
        if printed is None:
            del swaps[text]
        game.own.put(("print", "replace"), swaps or ABSENT)


def add_supply(
    session: Session, file: str, kind: Literal["art", "icons", "fonts"], name: str, data: Base64Bytes, card: str = ""
) -> str:
    """Art for the `card` of some key is named after it. Gives the copy's name."""
    with session.opened(cards_file(session, file)) as opened:
        in_use = [] if kind == "fonts" else _folders(session, file, kind)
        if card:
            owner = opened.catalogue.card(card)
            stem = Path(owner.fields["image"]).stem if "image" in owner.fields else owner.id or owner.original_name
            name = f"{stem.replace('/', ' ')}{Path(name).suffix}"
    into = next(iter(in_use), session.folder / kind)
    result = upload(session.folder, into, name, data, is_font=kind == "fonts")
    with session.editing():
        path = result.saved(Workspace())
        session.read_again()
        if kind != "fonts" and real_path(into) not in map(real_path, _folders(session, file, kind)):
            set_look(session, file, kind, session.name_of(into))
    return session.name_of(path)

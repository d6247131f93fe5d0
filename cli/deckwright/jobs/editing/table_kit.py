"""A game's aids as the pieces of the studio's table: counters, boards, tokens and reference cards."""

from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from deckwright.checks.scope import Scope
from deckwright.files.workspace import Workspace
from deckwright.formula.errors import AlreadyReportedError
from deckwright.jobs.editing.building import opening_hand
from deckwright.model import limits
from deckwright.model.deck import Deck
from deckwright.model.progress import UNWATCHED
from deckwright.model.values import Number
from deckwright.render.aids.contents import AidContents, AidToken, Space, Tokens, contents_of
from deckwright.render.aids.painter import AidPainter
from deckwright.render.faces import colors
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.layout import LookOptions
from deckwright.render.gallery import Showing, shown, styles_for
from deckwright.render.request import RenderRequest

_USUAL_LIFE = 20
_LIFE_SETTINGS = ("starting_life", "player_life", "player_hp", "player_health")
_LIFE_TRACKS = ("life", "health", "hp")


@dataclass(frozen=True)
class TableToken:
    """`symbol` is an SVG image."""

    name: str
    text: str
    color: str
    ink: str
    symbol: str | None


@dataclass
class Kit:
    """Each player has every counter. It is given with the number that it starts at."""

    counters: list[tuple[str, Number]] = field(default_factory=list)
    boards: list[tuple[str, list[Space]]] = field(default_factory=list)
    tokens: list[TableToken] = field(default_factory=list)


def dealt_hand(deck: Deck) -> int:
    """A game with an engine has said all its rules, so it deals only what it names."""
    hand = deck.ruleset.settings.get("starting_hand")
    return min(hand, limits.TABLE_CARDS) if type(hand) is int else 0 if deck.ruleset.spec.engine else opening_hand(deck)


def _painter(deck: Deck, look: LookOptions, assets: Assets) -> AidPainter:
    return AidPainter(deck, RenderRequest(output=Path(), **vars(look)), assets, 0)


def kit_for(deck: Deck, look: LookOptions, workspace: Workspace) -> Kit:
    """A game with no aids gets a counter for life."""
    ruleset = deck.ruleset
    if not ruleset.spec.aids:
        lives = (life for life in map(ruleset.settings.get, _LIFE_SETTINGS) if type(life) is int)
        return Kit([("Life", next(lives, _USUAL_LIFE))])
    assets, kit = Assets(workspace, UNWATCHED), Kit()
    with closing(assets.pictures):
        painter = _painter(deck, look, assets)
        for aid in contents_of(ruleset, painter.look):
            kit.counters += [(aid.title, _start(deck, aid.name))] if ruleset.spec.aids[aid.name].track else []
            spaces = [part for part in aid.parts if isinstance(part, Space)]
            kit.boards += [(aid.title, spaces)] if spaces else []
            kinds = dict.fromkeys(token for part in aid.parts if isinstance(part, Tokens) for token in part.tokens)
            kit.tokens += (_token(token, aid, painter) for token in kinds)
    return kit


def _token(token: AidToken, aid: AidContents, painter: AidPainter) -> TableToken:
    color, name = token.color or aid.color, " ".join(dict.fromkeys(filter(None, [token.symbol, token.text])))
    return TableToken(
        name, token.text, color, colors.readable_on(color), token.symbol and painter.symbol_svg(token.symbol, color)
    )


def _start(deck: Deck, name: str) -> Number:
    track = deck.ruleset.spec.aids[name].track
    assert track
    # `start` may read a choice that the deck has not made yet.
    for formula in filter(None, [track.start, track.to if name.lower() in _LIFE_TRACKS else track.first]):
        with suppress(AlreadyReportedError):
            if (start := Scope(deck).number(formula, f"the aid {name}")) is not None:
                return start
    return 0


def reference_cards(deck: Deck, look: LookOptions, workspace: Workspace) -> tuple[list[str], Showing]:
    """The names and faces of the aids that only hold words."""
    assets, aids = Assets(workspace, UNWATCHED), deck.ruleset.spec.aids
    with closing(assets.pictures):
        painter = _painter(deck, look, assets)
        worded = (aid for aid in contents_of(deck.ruleset, painter.look) if aids[aid.name].text or aids[aid.name].table)
        faces = [face for aid in worded for face in painter.fronts(aid)]
        return [face.name for face in faces], Showing([shown(face, assets) for face in faces], styles_for(assets))

"""A table that knows no rules, and a match against the bot."""

import random
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from deckwright.jobs.editing import table_kit
from deckwright.jobs.editing.faces import Showing
from deckwright.jobs.play import IllegalActionError, Outcome, PlayRequest, SeatedMatch
from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.finding import DeckwrightError, errors_in, past_limit, usage_error
from deckwright.model.ruleset import MOST_SEATS
from deckwright.studio.replies import drawn, in_brief, still_current
from deckwright.studio.session import Session

Seats = Annotated[int, Field(ge=1, le=MOST_SEATS)]
_PERSON = 0


def pieces(session: Session, file: str) -> dict[str, Any]:
    with session.opened(file) as opened:
        deck, catalogue = opened.deck, opened.catalogue
    spec = deck.ruleset.spec
    entries = [entry for entry in deck.entries if entry.count and not spec.sections[entry.section].ignore]
    if sum(entry.count for entry in entries) > limits.TABLE_CARDS:
        raise past_limit(None, f"{deck.title} has", limits.TABLE_CARDS, "cards for the table", "Build a smaller deck.")
    return {
        "title": deck.title,
        "hand": table_kit.dealt_hand(deck),
        "shared": sorted(deck.ruleset.shared_sections),
        "isEndless": spec.draws_with_replacement,
        "lines": [in_brief(catalogue, each.card) | {"count": each.count, "section": each.section} for each in entries],
    }


def kit(session: Session, file: str) -> table_kit.Kit:
    with session.opened(file) as opened:
        return table_kit.kit_for(opened.deck, session.look, session.workspace())


def reference_cards(session: Session, file: str, has: list[str]) -> dict[str, Any]:
    with session.opened(file) as opened:
        names, showing = table_kit.reference_cards(opened.deck, session.look, session.workspace())
        return drawn(showing, [Card(name, None, {}, opened.deck.at) for name in names], has) | {"names": names}


def rivals(session: Session, file: str) -> list[str]:
    """The folder's decks of the same game as this file, which comes first."""
    with session.opened(file) as opened:
        ruleset, loader = opened.deck.ruleset, replace(opened.separate_loader(), game=None, sheet=None)

    def is_rival(name: str) -> bool:
        with suppress(DeckwrightError):
            listing = loader.open(path := str(session.folder / name))
            if listing.game:
                return loader.deck(path).ruleset.id == ruleset.id
            deck = loader.deck_under(ruleset, listing)
            return bool(deck.entries) and not errors_in(deck.findings)
        return False

    others = (name for name in session.contents.cards if name != file and not session.is_named_as_pool(name))
    return [file, *filter(is_rival, others)]


@dataclass
class _Running:
    seated: SeatedMatch
    # Each deck's cards, with their faces as they were at the start.
    faces: list[tuple[list[Card], Showing]]
    is_current: Callable[[], bool]
    moves: int = 0
    lock: threading.Lock = field(default_factory=threading.Lock)

    def view(self) -> dict[str, Any]:
        match, board = self.seated.match, self.seated.board(_PERSON)
        moves = [] if match.outcome else [match.describe(action) for action in match.legal_actions()]
        text = "\n".join("".join(piece for piece, _ in line) for line in board)
        result = "won" if _PERSON in self.seated.winners() else "draw" if match.outcome is Outcome.DRAW else "lost"
        return {
            "names": [side.name for side in match.sides],
            "board": board,
            "events": match.events(),
            "moves": moves,
            "number": self.moves,
            "cards": sorted(
                {card.name for cards, _ in self.faces for card in cards if card.name in text}, key=text.index
            ),
            "isOutOfDate": not self.is_current(),
            "outcome": match.outcome and result,
        }


def start_match(
    session: Session,
    files: Annotated[list[str], Field(min_length=1, max_length=2)],
    illegal: bool = False,
    seats: Seats | None = None,
) -> str:
    # The rival's deck serves every other seat.
    files = files[:1] + files[1:] * (1 if seats is None else seats - 1)
    request = PlayRequest(seats=seats, seed=random.randrange(100_000), allow_illegal=illegal)
    with session.opened(files[0]) as opened:
        loader, decks = replace(opened.separate_loader(), choices={}), [session.file(each).deck for each in files]
    seated, faces = SeatedMatch(loader, decks, request), []
    supplied = (Path(deck.file) for deck in seated.decks[len(files) :])
    for file in reversed(
        [*dict.fromkeys(files), *(session.show_starter(path) for path in supplied if path.is_absolute())]
    ):
        with session.opened(file, to_draw=True) as opened:
            cards, among = list(opened.deck.copies()), opened.catalogue.index.deck
        # A template that is broken is no reason not to play.
        with suppress(DeckwrightError):
            faces.append((cards, session.drawer(file).show(among, cards)))
    seated.let_bots_move()
    return session.keep(_Running(seated, faces, still_current(session, *files)))


def match_faces(session: Session, key: str, has: list[str]) -> list[dict[str, Any]]:
    """The person's own deck comes last."""
    faces = session.kept(key, _Running).faces
    return [drawn(showing, cards, has) | {"names": [card.name for card in cards]} for cards, showing in faces]


def match(session: Session, key: str) -> dict[str, Any]:
    running = session.kept(key, _Running)
    with running.lock:
        return running.view()


def play(session: Session, key: str, number: int, move: Annotated[int, Field(ge=0)]) -> dict[str, Any]:
    """`number` counts the moves so far, so that a second click does not choose from a list that was never seen."""
    running = session.kept(key, _Running)
    with running.lock:
        actions = running.seated.match.legal_actions()
        if number == running.moves and move < len(actions):
            try:
                running.seated.match.apply(actions[move])
            except IllegalActionError as refusal:
                raise usage_error(str(refusal)) from None
            running.moves += 1
            running.seated.let_bots_move()
        return running.view()

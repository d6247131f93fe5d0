"""What cards should cost, how decks match up, and what each card does to the chance of winning."""

import random
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from deckwright.jobs import cost as costing
from deckwright.jobs.balance import BalanceReport, BalanceRequest, balance
from deckwright.jobs.cost import CardPair, CostReport, CostRequest, LikeCard, OffBudget, cost
from deckwright.jobs.editing import cells
from deckwright.jobs.editing.catalogue import without_unreadable
from deckwright.jobs.editing.suggestions import Suggestions
from deckwright.jobs.result import Result, notes_of
from deckwright.jobs.simulate import SimulationReport, SimulationRequest, simulate
from deckwright.load.loader import Loader
from deckwright.model import limits
from deckwright.model.deck import Deck
from deckwright.model.finding import usage_error
from deckwright.model.values import is_number, show
from deckwright.studio.options import notes_for_the_page
from deckwright.studio.replies import in_brief, still_current
from deckwright.studio.session import Session
from deckwright.studio.tasks import Job, Task

Games = Annotated[int, Field(ge=1, le=limits.BALANCE_GAMES)]
_MOST_DOTS, _MOST_DOUBTED, _MOST_DECKS = 1500, 24, 12


def _all_cards(session: Session, file: str) -> tuple[Loader, Deck, dict[tuple[str, str | None], dict[str, Any]]]:
    """The file's cards and those of its pools, as one pool; and by name and id, what a page needs for each face."""
    with session.opened(file) as opened:
        briefs = {name: in_brief(opened.catalogue, card) for name, card in opened.catalogue.reported.items()}
        return opened.separate_loader(), opened.catalogue.whole(), briefs


def fit_fields(session: Session, file: str) -> dict[str, Any]:
    """What can be estimated, and what the cards can be grouped by."""
    with session.opened(file) as opened:
        catalogue = opened.catalogue
        numeric = catalogue.numeric_columns()
        return {
            "targets": [(name, catalogue.columns[name]) for name in numeric],
            "usual": opened.deck.ruleset.spec.estimate_of,
            "groups": [(facet.name, facet.title) for facet in catalogue.facets() if facet.name not in numeric],
        }


def fit(session: Session, file: str, target: str | None = None, by: str | None = None) -> Task:
    loader, whole, briefs = _all_cards(session, file)
    whole, left_out = without_unreadable(whole)

    ruled = {(rule.each, rule.where) for rule in whole.ruleset.spec.rules.values()}

    def named(card: OffBudget | LikeCard) -> dict[str, Any]:
        return {"key": briefs[card.card, card.id]["key"], "name": card.card}

    def in_pairs(pair: CardPair) -> dict[str, Any]:
        cards = [named(card) | {"detail": card.written} for card in (pair.first, pair.second)]
        return {"cards": cards, "differences": pair.second.how_it_differs()}

    def reply(result: Result[CostReport]) -> dict[str, Any]:
        report, found = result.report, result.report.fit
        assert found
        suggestions = Suggestions(whole, found.target)
        placed = [card for card in report.cards if card.gap is not None and is_number(card.actual)]
        accused = [card for card in placed if card.is_accused]
        others = [card for card in placed if not card.is_accused]
        dots = [*others[:: 1 + len(others) // _MOST_DOTS], *accused[:_MOST_DOTS]]
        return {
            "target": whole.ruleset.title_of(found.target).lower(),
            "cards": len(placed),
            "accused": len(accused),
            "leftOut": left_out[: limits.SHOWN_FINDINGS],
            "judged": found.judged,
            "summary": found.summary,
            "advice": notes_for_the_page(found.advice),
            "worths": found.worths,
            "budgets": [
                {
                    "words": each.in_words(),
                    "rule": each.rule,
                    "isRule": (each.rule["each"], each.rule.get("where")) in ruled,
                }
                | {"breaches": [named(card) | {"detail": show(card.total)} for card in each.breaches[:_MOST_DOUBTED]]}
                for each in found.budgets
            ],
            "outclassed": list(map(in_pairs, found.outclassed[:_MOST_DOUBTED])),
            "alike": list(map(in_pairs, found.alike)),
            "error": found.error,
            "baseline": found.baseline_error,
            "groups": [vars(group) | {"terms": found.terms_of(group)} for group in found.groups],
            "dots": [(card.estimate, card.actual, card.verdict, card.name) for card in dots],
            "doubted": [
                briefs[card.name, card.id]
                | {
                    "verdict": card.verdict,
                    "standing": card.standing(found.target),
                    "working": card.working(),
                    "unpriced": card.unpriced,
                    "suggestion": suggestions.near(card.estimate),
                }
                for card in [card for card in report.cards if card.is_far_off][:_MOST_DOUBTED]
            ],
        }

    return Task(partial(cost, loader, whole, CostRequest(as_pool=True, fit=True, target=target, by=by)), reply)


def cards_like(
    session: Session, file: str, key: str | None = None, answers: dict[str, str] | None = None
) -> dict[str, Any] | None:
    """Those nearest to a card, or to what is typed in its place. None where the game works its costs out."""
    with session.opened(file) as opened:
        catalogue = opened.catalogue
        if opened.deck.ruleset.spec.cost or len(catalogue.cards) > limits.FIT_CARDS:
            return None
        whole = catalogue.whole()
        cards = dict(zip(map(catalogue.key, catalogue.cards), whole.copies(), strict=True))
        card = cards.pop(key or "", None)
        if answers is not None:
            card = cells.typed_in(opened.loader, opened.deck, answers).card
            # What is still blank is only not known yet.
            card = replace(card, unreadable=frozenset())
    others = [each for each in cards.values() if not each.unreadable]
    if not card or card.unreadable or not (found := costing.cards_like(whole, card, others, answers is not None)):
        return None
    like = [
        {
            "key": catalogue.key(catalogue.reported[each.card, each.id]),
            "card": each.card,
            "written": each.written,
            "differences": each.how_it_differs(),
        }
        for each in found.like
    ]
    return {"like": like, "suggestion": found.suggestion}


def matchups(
    session: Session,
    file: str,
    files: Annotated[list[str], Field(min_length=1)],
    games: Games,
    illegal: bool,
    seats: int | None = None,
) -> Job:
    """A single deck serves every seat."""
    if len(files) > _MOST_DECKS:
        raise usage_error(f"{len(files)} decks are ticked, and the most is {_MOST_DECKS}.", "Tick fewer.")
    with session.opened(files[0]) as opened:
        loader, decks = opened.separate_loader(), [replace(session.file(each).deck, pool=None) for each in files]

    def reply(result: Result[SimulationReport]) -> dict[str, Any]:
        report = result.report
        matches = [match.to_json() | {"rival_win_rate": match.rival_win_rate} for match in report.matches]
        return {
            "matches": matches if report.is_by_pairs else [],
            "standings": report.standings(),
            "endings": report.endings(),
            "games": report.games,
            "seed": report.seed,
            "findings": report.findings[: limits.SHOWN_FINDINGS],
            "notes": notes_for_the_page(note for note in report.notes if note not in notes_of(decks)),
        }

    request = SimulationRequest(games=games, seats=seats, seed=random.randrange(100_000), allow_illegal=illegal)
    work = partial(simulate, loader, decks, request)
    return Job(work, reply, "Playing the matches", file, "balance?part=matchups", still_current(session, *files))


def effects(session: Session, file: str, games: Games | None = None, seats: int | None = None) -> Job:
    loader, whole, briefs = _all_cards(session, file)
    with session.opened(file) as opened:
        # Shared cards are played in the numbers and sections that the file gives them.
        tested = replace(opened.deck, pool=None) if whole.ruleset.shared_sections else whole

    def reply(result: Result[BalanceReport]) -> dict[str, Any]:
        report, suggestions = result.report, Suggestions(whole)
        return {
            "cards": [
                vars(line)
                | briefs.get((line.card, line.id), {})
                | {"suggestion": suggestions.exactly(line.suggested_cost)}
                for line in report.cards
            ],
            "games": report.games,
            "seed": report.seed,
            "first": report.first_player_win_rate if report.seats else None,
            "meaning": report.meaning(),
            "beyond": [line._asdict() for line in report.beyond_cards()],
            "cardsLead": report.cards_lead,
            "findings": report.findings[: limits.SHOWN_FINDINGS],
            "notes": notes_for_the_page(note for note in report.notes if note not in whole.notes),
        }

    work = partial(balance, loader, [tested], BalanceRequest(games=games, seats=seats, seed=random.randrange(100_000)))
    return Job(work, reply, "Measuring the cards", file, "balance?part=effects", still_current(session, file))

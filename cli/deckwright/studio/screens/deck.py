"""Building a deck. Each change is made to the draft, and answered with all that the screen shows."""

import random
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from deckwright.files.drafts import digest
from deckwright.jobs.editing import card_form, edits, proposals, standing
from deckwright.jobs.editing.open_file import OpenFile
from deckwright.jobs.stats import StatsRequest, stats
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import CardsError, DeckwrightError, Finding, errors_in, usage_error
from deckwright.model.names import name_key
from deckwright.model.ruleset import MAIN
from deckwright.model.values import show
from deckwright.studio.screens.cards import Keys, drawn, in_brief
from deckwright.studio.session import Session
from deckwright.studio.tasks import Task

Change = Annotated[int, Field(ge=-limits.DECK_COPIES, le=limits.DECK_COPIES)]


class _Offer(NamedTuple):
    file: str
    # The digest of the version that it was made for.
    base: str
    version: edits.Version


def _sections(opened: OpenFile) -> list[dict[str, Any]]:
    catalogue, ruleset = opened.catalogue, opened.deck.ruleset
    counts: dict[str, Counter[Card]] = {name: Counter() for name in ruleset.spec.sections}
    for entry in opened.deck.entries:
        counts[entry.section][entry.card] += entry.count

    def line(card: Card, count: int) -> dict[str, Any]:
        more = {"count": count, "cost": catalogue.words(card, "cost"), "isOwn": catalogue.is_own(card)}
        return in_brief(catalogue, card) | more | {"isFlawed": bool(errors_in(catalogue.findings.get(card, [])))}

    return [
        {"name": name, "title": ruleset.title_of(name), "lines": [line(*pair) for pair in cards.items()]}
        for name, cards in counts.items()
    ]


def _at_its_control(finding: Finding) -> Finding:
    is_unchosen = finding.rule == "invalid-choice" and "does not choose" in finding.message
    return replace(finding, hint="Choose it above.", at=None) if is_unchosen else finding


def _state(opened: OpenFile) -> dict[str, Any]:
    deck, ruleset = opened.deck, opened.deck.ruleset
    try:
        report = stats(opened.loader, deck, StatsRequest()).report
    except DeckwrightError:
        report = None
    charts = dict(report.charts()) if report else {}
    return {
        "title": deck.title,
        "isLegal": opened.verdict.legal,
        "findings": [_at_its_control(each) for each in opened.verdict.findings[: limits.SHOWN_FINDINGS]],
        "meters": standing.meters(ruleset, opened.verdict),
        "sections": _sections(opened),
        "choices": [
            {
                "name": name,
                "title": ruleset.title_of(name),
                "options": [show(each) for each in part.enum or ()],
                "value": show(deck.choices[name]) if name in deck.choices else "",
            }
            for name, part in ruleset.spec.choices.items()
        ],
        "curve": charts.get("Cost curve", []),
        "questions": list(standing.odds_questions(deck, report).items()) if report else [],
        "hand": standing.opening_hand(deck),
        "form": None if deck.pool_files else card_form.form_fields(ruleset),
        "steps": opened.steps,
        "isUnsaved": opened.draft is not None,
        "hasConflict": opened.has_conflict,
    }


def _changed(opened: OpenFile, after: Deck) -> dict[str, Any]:
    opened.check_editable()
    opened.change_to(edits.version_with(opened.loader, opened.deck, after))
    return _state(opened)


def deck(session: Session, file: str) -> dict[str, Any]:
    with session.opened(file) as opened:
        return _state(opened)


def count(session: Session, file: str, key: str, section: str, change: Change, insists: bool = False) -> dict[str, Any]:
    """A card that would break a rule is refused, with the reason, unless the user `insists`."""
    with session.opened(file) as opened:
        card = opened.catalogue.card(key)
        if change > 0 and not insists and (found := standing.objections(opened.deck, opened.verdict, [card], section)):
            return _state(opened) | {"refusal": found[card]}
        return _changed(opened, edits.with_copies(opened.deck, card, section, change))


def move(session: Session, file: str, key: str, source: str, target: str) -> dict[str, Any]:
    with session.opened(file) as opened:
        card = opened.catalogue.card(key)
        return _changed(opened, edits.with_copies(edits.with_copies(opened.deck, card, source, -1), card, target, 1))


def objections(session: Session, file: str, keys: Keys, section: str) -> list[tuple[str, str]]:
    with session.opened(file) as opened:
        current, verdict, catalogue = opened.deck, opened.verdict, opened.catalogue
    found = standing.objections(current, verdict, filter(None, map(catalogue.get, keys)), section)
    return [(catalogue.key(card), finding.message) for card, finding in found.items()]


def choose(session: Session, file: str, name: str, value: str) -> dict[str, Any]:
    with session.opened(file) as opened:
        return _changed(opened, edits.with_choice(opened.loader, opened.deck, name, value))


def paste(session: Session, file: str, text: str, replaces: bool) -> dict[str, Any]:
    with session.opened(file) as opened:
        after, findings = edits.with_list(opened.loader, opened.deck, text, replaces)
        return _changed(opened, after) | {"passedOver": findings[: limits.SHOWN_FINDINGS]}


def as_list(session: Session, file: str) -> str:
    with session.opened(file) as opened:
        return edits.as_list(opened.deck)


def step(session: Session, file: str, way: Literal["undo", "redo", "discard"]) -> dict[str, Any]:
    with session.opened(file) as opened:
        getattr(opened, way)()
        return _state(opened)


def save(session: Session, file: str, overwrite: bool = False) -> dict[str, Any]:
    with session.opened(file) as opened:
        backup = opened.save(overwrite)
        return _state(opened) | {"backup": backup and session.name_of(backup)}


def odds(session: Session, file: str, formula: str, draws: int, least: int) -> float:
    with session.opened(file) as opened:
        found = stats(opened.loader, opened.deck, StatsRequest(odds=formula, draws=draws, at_least=least)).report.odds
        return float(found.probability) if found else 0


def propose(session: Session, file: str, aim: Literal["fix", "fill"]) -> Task:
    with session.opened(file) as opened:
        opened.check_editable()
        loader, base = opened.separate_loader(), digest(opened.version.data)

    def reply(proposal: proposals.Proposal) -> dict[str, Any]:
        is_change = digest(proposal.version.data) != base
        ticket = session.keep(_Offer(file, base, proposal.version)) if is_change else None
        return {"changes": proposal.changes, "notes": proposal.notes, "ticket": ticket}

    if aim == "fix":
        return Task(partial(proposals.propose_fix, loader, opened.name), reply)
    return Task(partial(proposals.propose_filling, loader, opened.name, random.randrange(100_000)), reply)


def accept(session: Session, ticket: str) -> dict[str, Any]:
    file, base, version = session.kept(ticket, _Offer)
    with session.opened(file) as opened:
        if digest(opened.version.data) != base:
            raise usage_error("The deck has changed since this was proposed.", "Ask again.")
        opened.change_to(version)
        return _state(opened)


def answers(session: Session, file: str, key: str) -> list[tuple[str, str]]:
    with session.opened(file) as opened:
        return list(card_form.answers_for(opened.deck, opened.catalogue.card(key)).items())


def try_card(session: Session, file: str, answers: dict[str, str], has: list[str]) -> dict[str, Any]:
    with session.opened(file) as opened:
        typed, catalogue = card_form.typed_in(opened.loader, opened.deck, answers), opened.catalogue
        terms = [(name, show(value)) for name, value in catalogue.terms(typed.card).items()]
        reply = {"findings": typed.findings, "terms": terms, "cost": catalogue.words(typed.card, "cost")}
    if not typed.is_readable:
        return reply | {"drawn": None}
    return reply | {
        "drawn": drawn(session.slot(file).easel.show(catalogue.shelf.deck, [typed.card]), [typed.card], has)
    }


def keep_card(session: Session, file: str, answers: dict[str, str], key: str | None = None) -> dict[str, Any]:
    """A new card, or with `key` a new version of one."""
    with session.opened(file) as opened:
        typed, current = card_form.typed_in(opened.loader, opened.deck, answers), opened.deck
        if not typed.is_readable:
            raise CardsError(*typed.findings)
        old = opened.catalogue.card(key) if key else None
        if any(name_key(each.name) == name_key(typed.card.name) for each in current.copies() if each is not old):
            raise usage_error(f"The deck already has a card called {typed.card.name}.", "Give this one another name.")
        if old:
            return _changed(
                opened,
                edits.with_card_replaced(current, old, card_form.with_the_rest(typed.card, old, current.ruleset)),
            )
        return _changed(opened, edits.with_copies(current, typed.card, MAIN, 1))


CALLS = (
    *(deck, count, move, objections, choose, paste, as_list, step, save, odds),
    *(propose, accept, answers, try_card, keep_card),
)

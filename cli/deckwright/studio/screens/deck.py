"""Building a deck. Each change is made to the draft, and answered with all that the screen shows."""

import random
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from deckwright.files.drafts import digest
from deckwright.jobs.editing import building
from deckwright.jobs.editing.open_file import Changes, OpenFile
from deckwright.jobs.stats import StatsRequest, stats
from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.finding import DeckwrightError, Finding, errors_in, usage_error
from deckwright.model.names import quote, suggest
from deckwright.model.options import option
from deckwright.model.ruleset import MAIN
from deckwright.model.values import show
from deckwright.studio.replies import Keys, in_brief
from deckwright.studio.session import Session
from deckwright.studio.tasks import Task

_CountChange = Annotated[int, Field(ge=-limits.DECK_COPIES, le=limits.DECK_COPIES)]


class _Offer(NamedTuple):
    file: str
    # The digest of the version that it was made for.
    base: str
    label: str
    edits: Changes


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
        played = replace(deck, entries=[entry for entry in deck.entries if entry.section == MAIN])
        report = stats(opened.loader, played, StatsRequest()).report
    except DeckwrightError:
        report = None
    charts = dict(report.charts()) if report else {}
    return {
        "title": deck.title,
        "isLegal": opened.verdict.legal,
        "findings": [_at_its_control(each) for each in opened.verdict.findings[: limits.SHOWN_FINDINGS]],
        "meters": building.meters(ruleset, opened.verdict),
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
        "questions": list(building.odds_questions(deck, report).items()) if report else [],
        "hand": building.opening_hand(deck),
        "canInvent": not deck.pool_files,
    }


def _check_section(opened: OpenFile, section: str) -> None:
    if section not in (ruleset := opened.deck.ruleset).spec.sections:
        raise usage_error(f"{ruleset.title} has no section {quote(section)}.")


def deck(session: Session, file: str) -> dict[str, Any]:
    with session.opened(file) as opened:
        return _state(opened)


def count(
    session: Session, file: str, key: str, section: str, change: _CountChange, insists: bool = False
) -> dict[str, Any]:
    """A card that would break a rule is refused, with the reason, unless the user `insists`."""
    with session.editing(), session.opened(file) as opened:
        _check_section(opened, section)
        card, changes = opened.catalogue.card(key), opened.deck_changes()
        if change > 0 and not insists and (found := building.objections(opened.deck, opened.verdict, [card], section)):
            return _state(opened) | {"refusal": found[card]}
        changes.count(card, section, change)
        opened.edit(f"{'adding' if change > 0 else 'taking out'} {card.name}", changes)
        return _state(opened)


def move(session: Session, file: str, key: str, source: str, target: str) -> dict[str, Any]:
    with session.editing(), session.opened(file) as opened:
        _check_section(opened, target)
        card, changes = opened.catalogue.card(key), opened.deck_changes()
        changes.count(card, target, -changes.count(card, source, -1))
        opened.edit(f"moving {card.name}", changes)
        return _state(opened)


def objections(session: Session, file: str, keys: Keys, section: str) -> list[tuple[str, str]]:
    with session.opened(file) as opened:
        current, verdict, catalogue = opened.deck, opened.verdict, opened.catalogue
    found = building.objections(current, verdict, filter(None, map(catalogue.get, keys)), section)
    return [(catalogue.key(card), finding.message) for card, finding in found.items()]


def choose(session: Session, file: str, name: str, value: str) -> dict[str, Any]:
    with session.editing(), session.opened(file) as opened:
        choices, changes = opened.deck.ruleset.spec.choices, opened.deck_changes()
        if name not in choices:
            raise usage_error(f"There is no choice called {quote(name)}.", suggest(name, choices))
        if name in opened.loader.choices:
            raise usage_error(f"The {name} is set by {option('choices')}.", "Start the studio without that.")
        changes.choose(name, next((each for each in choices[name].enum or () if show(each) == value), value))
        opened.edit(f"the choice of {name}", changes)
        return _state(opened)


def try_paste(session: Session, file: str, text: str, section: str, replaces: bool) -> dict[str, Any]:
    """What the list would do. It is offered only once every line of it is sound."""
    with session.opened(file) as opened:
        _check_section(opened, section)
        before, edits = opened.deck, opened.deck_changes()
        after, bad = building.with_list(opened.loader, before, text, section, replaces)
        edits.reach(after)
        offer = _Offer(file, digest(opened.draft.data), "pasting a list", edits)
    chosen = {name: value for name, value in after.choices.items() if before.choices.get(name) != value}
    return {
        "changes": building.changes_between(before, after),
        "notes": [f"The {name} becomes {show(value)}." for name, value in chosen.items()],
        "bad": bad[: limits.SHOWN_FINDINGS],
        "ticket": session.keep(offer) if edits and text.strip() and not bad else None,
    }


def as_list(session: Session, file: str) -> str:
    with session.opened(file) as opened:
        return building.as_list(opened.deck)


def odds(session: Session, file: str, formula: str, draws: int, least: int) -> float:
    with session.opened(file) as opened:
        found = stats(opened.loader, opened.deck, StatsRequest(odds=formula, draws=draws, at_least=least)).report.odds
        return float(found.probability) if found else 0


def propose(session: Session, file: str, aim: Literal["fix", "fill"]) -> Task:
    with session.opened(file) as opened:
        opened.deck_changes()
        loader, base = opened.separate_loader(), digest(opened.draft.data)

    def reply(proposal: building.Proposal) -> dict[str, Any]:
        label = "the fix" if aim == "fix" else "filling the deck"
        ticket = session.keep(_Offer(file, base, label, proposal.edits)) if proposal.edits else None
        return {"changes": proposal.changes, "notes": proposal.notes, "ticket": ticket}

    if aim == "fix":
        return Task(partial(building.propose_fix, loader, opened.name), reply)
    return Task(partial(building.propose_filling, loader, opened.name, random.randrange(100_000)), reply)


def accept(session: Session, ticket: str) -> dict[str, Any]:
    file, base, label, edits = session.kept(ticket, _Offer)
    with session.editing(), session.opened(file) as opened:
        if digest(opened.draft.data) != base:
            raise usage_error("The deck has changed since this was worked out.", "Ask again.")
        opened.edit(label, edits)
        return _state(opened)

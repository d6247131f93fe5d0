"""Random legal decks, judged by the validator and compared with all the decks that the rules allow."""

import itertools
import statistics
from collections import Counter

import pytest

from deckwright.builder.base_decks import choice_options
from deckwright.builder.sampling import sample_decks
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.model.progress import UNWATCHED
from support import game, load

FIELDS = "fields: {color: {enum: [red, blue, green]}, kind: {enum: [unit, land, leader]}, cost: {type: integer}}\n"
KINDS = ["unit"] * 6 + ["land"] * 3 + ["leader"] * 3
POOL = "name,color,kind,cost\n" + "".join(
    f"C{number},{('red', 'blue', 'green')[number % 3]},{kind},{1 + number % 4}\n" for number, kind in enumerate(KINDS)
)
SIX = "size: {count: copies, in: [main], min: 6, max: 6}"
RULES = {
    "copies": f"rules: {{{SIX}, copies: {{count: copies, per: card.name, max: 2}}}}",
    "playsets": f"rules: {{{SIX}, sets: {{count: copies, per: card.name, min: 3, max: 3}}}}",
    "lands": f"rules: {{{SIX}, lands: {{count: copies, where: card.kind == 'land', min: 2, max: 2}}}}",
    "an exact sum": f"rules: {{{SIX}, points: {{sum: card.cost, min: 15, max: 15}}}}",
    "a budget alone": "rules: {points: {sum: card.cost, max: 12}}",
    "names": f"rules: {{{SIX}, names: {{count: names, max: 2}}}}",
    "a size in a bound": "rules: {size: {count: copies, max: 8}, cheap: {sum: card.cost, max: 2 * len(deck.main)}}",
    "a check": f"rules: {{{SIX}, mixed: {{check: 'sum(c.cost for c in deck.main) >= 6'}}}}",
    "a class": "choices: {color: {enum: [red, blue, green]}}\n"
    f"rules: {{{SIX}, own: {{each: card.color == choices.color}}}}",
    "a leader": f"""sections: {{leader: {{fixed: true}}}}
rules:
  {SIX}
  one: {{count: copies, in: [leader], min: 1, max: 1}}
  leads: {{each: card.kind == 'leader', in: [leader]}}
  follows: {{each: "card.kind != 'leader' and card.color == deck.leader[0].color", in: [main]}}""",
    "a second section": f"""sections: {{lands: {{}}}}
rules:
  {SIX}
  two: {{count: copies, in: [lands], min: 2, max: 2}}
  only-lands: {{each: card.kind == 'land', in: [lands]}}
  no-lands: {{each: card.kind != 'land', in: [main]}}
  copies: {{count: copies, per: card.name, max: 2}}""",
}


def sampled(rules, count, pool=POOL):
    deck = load(pool, "pool.csv", game=game(FIELDS + rules))
    sample = sample_decks([deck], list(deck.copies()), choice_options([deck], []), count, "1", UNWATCHED)
    return [draw.space.deck(counts) for draw in sample.draws for counts in draw.counts], sample


def names(deck):
    return tuple(sorted(entry.card.name for entry in deck.entries for _ in range(entry.count)))


@pytest.mark.parametrize("rules", RULES)
def test_decks_are_legal_and_varied_and_use_every_card(rules):
    decks, sample = sampled(RULES[rules], 60)
    assert all(judge(Scope(deck)).legal for deck in decks)
    assert len(set(map(names, decks))) > 20
    assert (len({name for deck in decks for name in names(deck)}), sample.barred) == (12, set())


def test_each_singleton_deck_is_as_likely_as_any_other():
    pool = "\n".join(POOL.splitlines()[:7])
    decks, _ = sampled(
        "rules: {size: {count: copies, min: 3, max: 3}, one: {count: copies, per: card.name, max: 1}}", 2000, pool
    )
    seen = Counter(map(names, decks))
    assert set(seen) == set(itertools.combinations([f"C{number}" for number in range(6)], 3))
    # Chi-squared with 19 degrees of freedom is over 44 once in a thousand.
    assert sum((count - 100) ** 2 / 100 for count in seen.values()) < 44


def test_decks_spend_their_budget_and_still_hold_the_dearest_card():
    decks, _ = sampled(f"rules: {{{SIX}, points: {{sum: card.cost, max: 15}}}}", 400, POOL + "Giant,red,unit,9\n")
    assert statistics.fmean(judge(Scope(deck)).totals["points"] for deck in decks) > 14.3
    assert sum("Giant" in names(deck) for deck in decks) > 20


def test_a_deck_of_open_size_leaves_part_of_a_small_pool_out():
    decks, _ = sampled("rules: {one: {count: copies, per: card.name, max: 1}}", 60)
    assert len(set(map(names, decks))) > 40


def test_a_card_that_no_deck_can_afford_is_proved_barred():
    _, sample = sampled(f"rules: {{{SIX}, points: {{sum: card.cost, max: 15}}}}", 60, POOL + "Giant,red,unit,11\n")
    assert [card.name for card in sample.barred] == ["Giant"]

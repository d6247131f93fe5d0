"""Prices by comparison: the cards that are most like one, and those that another beats for less."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from statistics import StatisticsError, correlation, pstdev
from typing import Any, NamedTuple

from deckwright.analysis.columns import Column, columns_of, designs_among, is_row_number, playing_fields
from deckwright.analysis.dominance import first_betters
from deckwright.analysis.estimates import Mentioned, actual_value, amounts_paid
from deckwright.checks.cost_report import CardPair, Comparison, FitTerm, LikeCard, brief
from deckwright.checks.scope import Scope
from deckwright.formula.clauses import NUMBER, Clause, clauses_of, texts_in
from deckwright.formula.functions import number_in
from deckwright.model.deck import Card
from deckwright.model.names import listed, name_key, quote
from deckwright.model.ruleset import SHEET
from deckwright.model.values import Number, is_number, show

_NEAREST, _FOR_THE_RANGE = 5, 4
_LONGEST_QUOTES = 90
_MOST_TO_PAIR, _CLOSEST_PAIRS = 120, 6
# How far apart each of these puts two cards. A stat counts by standard deviations, and by how it goes with the cost.
_OTHER_KIND, _OTHER_LABEL, _OTHER_RESOURCE, _ABSENT_STAT = 1.0, 0.15, 1.5, 0.3
_OTHER_WORDS, _OTHER_ABILITY, _OTHER_NUMBER = 0.6, 0.15, 0.15


class _Ability(NamedTuple):
    words: str
    numbers: tuple[Number, ...] = ()
    clause: Clause | None = None


@dataclass(eq=False)
class _Profile:
    """All of a card that bears on its price. Stats and labels go by their headings."""

    card: Card
    cost: Number | None
    paid: dict[str, Number]
    stats: dict[str, Number] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    # Under a key that is the same where only the numbers differ.
    abilities: dict[Hashable, _Ability] = field(default_factory=dict)

    @cached_property
    def words(self) -> set[str]:
        return {word for each in self.abilities.values() if each.clause for word in each.clause.shape} - {NUMBER}

    def take(self, column: Column, value: Any) -> None:
        if column.kind == "number" and (number := number_in(value)) is not None:
            self.stats[column.heading] = number
            if isinstance(value, list) and len(value) > 1:
                self.labels[f"later {column.heading}"] = show(value[1:])
        elif column.kind == "table":
            self.stats |= {f"{column.heading} {key}": item for key, item in value.items() if is_number(item)}
            if others := {key: item for key, item in value.items() if not is_number(item)}:
                self.labels[column.heading] = show(others)
        elif value is True:
            self.abilities[column.name] = _Ability(column.heading)
        elif column.holds_abilities:
            for item in value if isinstance(value, list) else ():
                if not isinstance(item, str):
                    parts = item.items() if isinstance(item, dict) else [("", item)]
                    key = show([(name, None if is_number(part) else part) for name, part in parts])
                    self._add((column.name, key), _Ability(show(item), tuple(n for _, n in parts if is_number(n))))
            for clause in (clause for text in texts_in(value) for clause in clauses_of(text, self.card.name)):
                numbers = tuple(token.number for token in clause.tokens if token.number is not None)
                self._add((column.name, clause.shape), _Ability(str(clause), numbers, clause))
        else:
            self.labels[column.heading] = (
                ", ".join(sorted(map(show, value))) if isinstance(value, list) else show(value)
            )

    def _add(self, key: Hashable, ability: _Ability) -> None:
        """To have it twice is to have more."""
        while key in self.abilities:
            key = (key, "again")
        self.abilities[key] = ability


class Comparer:
    """`terms` are those of a formula, which tell what is good to have."""

    def __init__(
        self,
        scope: Scope,
        cards: Sequence[Card],
        target: str,
        worth: Mapping[str, Number],
        terms: Sequence[FitTerm] = (),
        without: Collection[str] = (),
    ) -> None:
        names = [name for name in playing_fields(scope.ruleset) if name not in (*without, target)]
        tabs = (
            [SHEET] if scope.ruleset.means_the_tab(SHEET) and len({card.sheet for card in cards} - {None}) > 1 else []
        )
        columns = columns_of([*names, *tabs], cards, scope)
        written = {
            row: (actual_value(scope, card, target, {}), amounts_paid(scope, card) if target == "cost" else {})
            for row, card in enumerate(cards)
        }
        designs = sorted(designs_among(written, cards, columns, written))
        self.columns = [column for column in columns if not is_row_number(column.among(designs))]
        self._scope, self._target, self._worth = scope, target, worth
        self._profiles: dict[Card, _Profile] = {}
        for (row, (cost, paid)), card in zip(written.items(), cards, strict=True):
            profile = self._profiles[card] = _Profile(card, cost if is_number(cost) else None, paid)
            for column in self.columns:
                if (value := column.values[row]) not in (None, "") and value is not False:
                    profile.take(column, value)
        self._costed = [each for row in designs if (each := self._profiles[cards[row]]).cost is not None]
        self._good, self._bad = (
            Mentioned([term.formula for term in terms if term.weight * sign > 0 and not term.is_kept], scope)
            for sign in (1, -1)
        )

    def like(self, card: Card, is_partial: bool = False) -> Comparison | None:
        """None if there is nothing to compare. Of a partial card, a blank stat or label is only not yet known."""
        own = self._profiles[card]
        others = [each for each in self._costed if each is not own]
        if not others or not (own.stats or own.labels or own.abilities):
            return None
        distances = {other: self._distance(own, other, is_partial) for other in others}
        nearest = sorted(others, key=distances.__getitem__)[:_NEAREST]
        like = [self._described(other, own, is_partial) for other in nearest]
        # Two blood is not less than three bones, unless their worths are known.
        unit = next(
            (
                each.paid.keys()
                for each in [own, *nearest]
                if each.paid and any(each.paid.keys() == other.paid.keys() for other in nearest)
            ),
            set[str](),
        )
        peers = [each for each in nearest if self._worth or not each.paid or each.paid.keys() == unit]
        # A card that is the same in everything settles it.
        reach = distances[peers[0]] and 2 * distances[peers[0]] + 1
        peers = [each for each in peers if distances[each] <= reach][:_FOR_THE_RANGE]
        low, high = self._bounds(own, peers, is_partial)
        doubt = "" if _are_alike(own, nearest[0]) else "None is much like it, so this is only a guess. "
        name = f"{card.name} ({self._target} {self._written(own)})" if own.cost is not None else card.name
        return Comparison(
            "this one" if is_partial else name,
            like,
            low.cost if low else None,
            high.cost if high else None,
            doubt + self._suggestion(low, high),
        )

    def _bounds(
        self, own: _Profile, peers: list[_Profile], is_partial: bool
    ) -> tuple[_Profile | None, _Profile | None]:
        """The cheapest and the dearest, narrowed by those that it beats and those that beat it."""
        peers = sorted(peers, key=self._price)
        below = [each for each in peers if self._beats(own, each, is_partial, own)]
        above = [each for each in peers if self._beats(each, own, is_partial, own)]
        if len(below) == len(peers) or len(above) == len(peers):
            return (peers[-1], None) if below else (None, peers[0])
        low, high = (below or peers[:1])[-1], (above or peers[-1:])[0]
        return (low, high) if self._price(low) <= self._price(high) else (high, low)

    def _suggestion(self, low: _Profile | None, high: _Profile | None) -> str:
        if low and high:
            span = self._written(low) + (f" to {self._written(high)}" if self._price(low) != self._price(high) else "")
            return f"They suggest {self._target} {span}."
        if low:
            return f"It is better than the nearest, which suggests {self._target} {self._written(low)} or more."
        assert high
        return f"It is worse than the nearest, which suggests {self._target} {self._written(high)} or less."

    def closest_pairs(self) -> list[CardPair]:
        """Those that are most alike and yet cost differently, each card in one at most."""
        cards = [each for each in self._costed if each.stats or each.labels or each.abilities]
        pairs = [
            pair for pair in combinations(cards[:_MOST_TO_PAIR], 2) if self._price(pair[0]) != self._price(pair[1])
        ]
        found, used = list[CardPair](), set[_Profile]()
        for pair in sorted(pairs, key=lambda pair: self._distance(*pair)):
            if len(found) < _CLOSEST_PAIRS and used.isdisjoint(pair) and _are_alike(*pair):
                used.update(pair)
                found.append(self._pair(*sorted(pair, key=self._price)))
        return found

    def outclassed(self) -> list[CardPair]:
        """Each card beside the cheapest that is no worse in anything and costs less, the widest gap first."""
        groups: dict[str, list[tuple[dict[Hashable, Number], _Profile]]] = {}
        for each in self._costed if self.columns else ():
            alike, merits = self._merits(each)
            groups.setdefault(alike, []).append((merits | {("paid", name): -n for name, n in each.paid.items()}, each))
        pairs = []
        for group in (group for group in groups.values() if len(group) > 1):
            keys = list({key: None for merits, _ in group for key in merits})
            rows = [((-(each.cost or 0), *(merits.get(key, 0) for key in keys)), each) for merits, each in group]
            first_with = dict(reversed(rows))
            betters = first_betters(list(first_with))
            pairs += [
                (each, first_with[betters[row]]) for row, each in rows if row in betters and betters[row][0] > row[0]
            ]
        pairs.sort(key=lambda pair: (self._price(pair[1]) - self._price(pair[0]), pair[0].card.name))
        return [self._pair(*pair) for pair in pairs]

    def _merits(self, profile: _Profile, known: _Profile | None = None) -> tuple[str, dict[Hashable, Number]]:
        """What must be the same on a card that is no worse, and what it must have as much of."""
        stats = {name: n for name, n in profile.stats.items() if n and (not known or name in known.stats)}
        alike = [(name, name_key(label)) for name, label in profile.labels.items() if not known or name in known.labels]
        alike += [(name, show(number)) for name, number in stats.items() if not self._directions.get(name)]
        merits: dict[Hashable, Number] = {
            name: self._directions.get(name, 0) * number for name, number in stats.items()
        }
        for key, ability in profile.abilities.items():
            # An ability may be a drawback, so only a formula can say that it is good.
            sign = ability.clause and len(ability.numbers) < 2 and self._sign(ability.clause)
            if sign:
                merits[key] = sign * (ability.numbers or (1,))[0]
            else:
                alike.append((repr(key), show(ability.numbers)))
        return repr(sorted(alike)), merits

    def _sign(self, clause: Clause) -> int:
        return self._good.names(clause) - self._bad.names(clause)

    def _beats(self, one: _Profile, other: _Profile, is_partial: bool, own: _Profile) -> bool:
        (alike, merits), (others_alike, others) = (
            self._merits(each, own if is_partial else None) for each in (one, other)
        )
        gains = [merits.get(key, 0) - others.get(key, 0) for key in merits | others]
        return alike == others_alike and any(gains) and min(gains) >= 0

    @cached_property
    def _stat_values(self) -> dict[str, tuple[list[float], list[float]]]:
        """For each stat, its values and the prices of the same cards."""
        found: dict[str, tuple[list[float], list[float]]] = {}
        for each in self._costed:
            price = float(self._price(each))
            for name, number in each.stats.items():
                values, prices = found.setdefault(name, ([], []))
                values.append(float(number))
                prices.append(price)
        return found

    @cached_property
    def _correlations(self) -> dict[str, float]:
        return {name: _correlation(*lists) for name, lists in self._stat_values.items()}

    @cached_property
    def _directions(self) -> dict[str, int]:
        """1 where more of a stat is better, -1 where it is worse, and 0 where that is not clear."""
        columns, fields, directions = {each.heading: each for each in self.columns}, self._scope.ruleset.fields, {}
        for name, leaning in self._correlations.items():
            column = columns.get(name)
            if column and column.name in fields and (better := fields[column.name].better):
                directions[name] = 1 if better == "higher" else -1
            elif column and column.is_usual_stat:
                directions[name] = 1
            elif column and (column.ranks_cards or column.name in self._bad.fields):
                directions[name] = 0
            else:
                directions[name] = int(leaning > 0.1 or bool(column and column.name in self._good.fields))
        return directions

    @cached_property
    def _stat_steps(self) -> dict[str, float]:
        """The distance for a point of each."""
        return {
            name: (0.3 + abs(self._correlations[name])) / (pstdev(values) or abs(values[0]) or 1)
            for name, (values, _) in self._stat_values.items()
        }

    @cached_property
    def _label_steps(self) -> dict[str, float]:
        kinds = {each.heading for each in self.columns if each.tells_kinds_apart}
        names = {name for each in self._profiles.values() for name in each.labels}
        return {name: _OTHER_KIND if name in kinds else _OTHER_LABEL for name in names}

    def _distance(self, own: _Profile, other: _Profile, is_partial: bool = False) -> float:
        pays_otherwise = bool(own.paid) and own.paid.keys() != other.paid.keys()
        parts = [_OTHER_RESOURCE * pays_otherwise / (3 if self._worth else 1)]
        for name in own.stats | other.stats:
            parts.append(_ABSENT_STAT * (name not in own.stats or name not in other.stats))
            if name in own.stats or not is_partial:
                parts.append(
                    abs(float(own.stats.get(name, 0) - other.stats.get(name, 0))) * self._stat_steps.get(name, 0)
                )
        parts += [self._label_steps[name] for name in _other_labels(own, other, is_partial)]
        shared = [key for key in own.abilities if key in other.abilities]
        parts.append(_OTHER_ABILITY * min(4, len(own.abilities) + len(other.abilities) - 2 * len(shared)))
        for key in shared:
            pairs = zip(own.abilities[key].numbers, other.abilities[key].numbers, strict=True)
            parts += [_OTHER_NUMBER * min(3, abs(float(first - second))) for first, second in pairs]
        if words := own.words | other.words:
            parts.append(_OTHER_WORDS * len(own.words ^ other.words) / len(words))
        return sum(parts)

    def _pair(self, first: _Profile, second: _Profile) -> CardPair:
        return CardPair(self._described(first, first), self._described(second, first))

    def _described(self, other: _Profile, own: _Profile, is_partial: bool = False) -> LikeCard:
        differences = list(_differences(own, other, is_partial))
        return LikeCard(other.card.name, other.card.id, other.cost or 0, self._written(other), differences)

    def _price(self, profile: _Profile) -> Number:
        worth = actual_value(self._scope, profile.card, self._target, self._worth) if self._worth else None
        return worth if is_number(worth) else profile.cost or 0

    def _written(self, profile: _Profile) -> str:
        view = self._scope.view(profile.card)
        return show(view.written_cost()) if self._target == "cost" and view.has_resource_cost() else brief(profile.cost)


def _correlation(values: list[float], prices: list[float]) -> float:
    try:
        return correlation(values, prices)
    except StatisticsError:
        return 0


def _are_alike(own: _Profile, other: _Profile) -> bool:
    """Without stats, it takes some of the same words."""
    return bool(own.stats.keys() & other.stats.keys()) or 3 * len(own.words & other.words) >= len(
        own.words | other.words
    )


def _other_labels(own: _Profile, other: _Profile, is_partial: bool) -> Iterable[str]:
    names = own.labels if is_partial else own.labels | other.labels
    return [name for name in names if name_key(own.labels.get(name, "")) != name_key(other.labels.get(name, ""))]


def _differences(own: _Profile, other: _Profile, is_partial: bool) -> Iterator[str]:
    for name in own.stats | other.stats:
        if name not in own.stats and other.stats[name]:
            yield f"{name} {brief(other.stats[name])}"
        elif name not in other.stats and own.stats[name] and name not in other.labels:
            yield f"no {name}"
        elif name in own.stats and name in other.stats and (gain := other.stats[name] - own.stats[name]):
            yield f"{name} {brief(gain, signed=True)}"
    for name in _other_labels(own, other, is_partial):
        label = other.labels.get(name)
        yield f"no {name}" if label is None else f"other {name}" if label.startswith("{") else f"{name} {label}"
    for key, ability in other.abilities.items():
        if key in own.abilities and ability.numbers != own.abilities[key].numbers:
            yield f"{quote(ability.words)}, not {', '.join(map(show, own.abilities[key].numbers))}"
    extras = {
        word: [ability.words for key, ability in has.abilities.items() if key not in lacks.abilities]
        for word, has, lacks in (("with", other, own), ("without", own, other))
    }
    if sum(len(words) for each in extras.values() for words in each) > _LONGEST_QUOTES:
        is_akin = 2 * len(own.words & other.words) >= len(own.words | other.words)
        if all(extras.values()):
            yield "a similar text" if is_akin else "another text"
        else:
            yield "more text" if extras["with"] else "less text"
    else:
        yield from (f"{word} {listed(map(quote, each), most=4)}" for word, each in extras.items() if each)

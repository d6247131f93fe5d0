"""A game's rules, price lists and settings as the studio shows them, and what a change writes in its own file.

House rules hold only what differs from the game that they extend.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from deckwright.analysis.estimates import actual_value
from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.jobs.editing.catalogue import Catalogue
from deckwright.jobs.editing.ruleset_file import KeyPath, Revision
from deckwright.jobs.editing.sentences.blanks import Amount, typed_number
from deckwright.jobs.editing.sentences.rules import RuleSentence, as_formulas, changed_keys, read_rule
from deckwright.jobs.editing.sentences.terms import TermSentence, read_term
from deckwright.jobs.editing.sentences.traits import traits_of
from deckwright.jobs.editing.sentences.typing_help import completions
from deckwright.model import limits
from deckwright.model.finding import usage_error
from deckwright.model.names import field_key, name_key, one_line, quote
from deckwright.model.ruleset import Ruleset
from deckwright.model.values import is_number, jsonable, parse_number, show
from deckwright.write.splicing.values import ABSENT, same, unquoted

PriceList = Literal["cost", "estimate"]
Group = Literal["rules", "cost", "estimate"]
_RULE_KEYS = ("each", "count", "sum", "check", "per", "in", "where", "when", "min", "max", "severity")


def follow_in_bans(own: Revision, ruleset: Ruleset, catalogue: Catalogue, successors: Mapping[str, list[str]]) -> None:
    """In those that the ruleset's own file spells out. `successors` has the new names by the `name_key` of the old."""
    traits = traits_of(catalogue)
    for name, rule in ruleset.spec.rules.items():
        ban = read_rule(rule, traits)
        path = ("rules", name, "each" if ban.is_short_form else "where")
        names = [now for was in ban.names for now in successors.get(name_key(was), [was])]
        if ban.kind == "banned" and names != ban.names and own.get(*path):
            own.put(path, unquoted(replace(ban, names=list(dict.fromkeys(names))).keys(traits)[path[-1]]))


class SentenceEditor:
    """Each change is made to `own`. `base` is the game that house rules extend."""

    def __init__(self, catalogue: Catalogue, own: Revision, base: Ruleset | None) -> None:
        self.traits = traits_of(catalogue)
        self.ruleset, self._base, self._own = self.traits.ruleset, base, own

    def pickers(self) -> dict[str, Any]:
        """What the blanks can be filled with."""
        return {
            "traits": list(self.traits.all.values()),
            "words": completions(self.traits),
            "settings": self.settings(),
        }

    def _inherited(self, group: Group) -> dict[str, Any]:
        return getattr(self._base.spec, group) if self._base else {}

    def _in_force(self, group: Group, name: str) -> Any:
        if name not in (entries := getattr(self.ruleset.spec, group)):
            raise usage_error(f"The game no longer has {quote(name)}.", "It was removed or switched off meanwhile.")
        return entries[name]

    def _rows(self, group: Group) -> Iterator[tuple[Any, dict[str, Any]]]:
        inherited, in_force = self._inherited(group), getattr(self.ruleset.spec, group)
        for name, entry in (inherited | in_force).items():
            is_changed = entry != inherited.get(name, entry)
            yield (
                entry,
                {"name": name, "isOn": name in in_force, "isInherited": name in inherited, "isChanged": is_changed},
            )

    def rules(self) -> list[dict[str, Any]]:
        return [
            row
            | {"sentence": read_rule(rule, self.traits), "formulas": as_formulas(rule).formulas}
            | {"description": rule.description, "hint": rule.hint, "oncePerName": rule.once_per_name}
            for rule, row in self._rows("rules")
        ]

    def terms(self, group: PriceList) -> list[dict[str, Any]]:
        return [row | {"sentence": read_term(it, self.traits), "formula": it} for it, row in self._rows(group)]

    def _put(self, path: KeyPath, value: Any, inherited: Any = None) -> None:
        """None takes a value out. One that the base game has already is not repeated."""
        value = unquoted(value) if isinstance(value, str) else value
        self._own.put(path, ABSENT if same(value, inherited) else value)

    def _free_name(self, group: Group, wanted: str) -> str:
        taken = set(map(field_key, [*self._inherited(group), *getattr(self.ruleset.spec, group)]))
        names = (wanted, *(f"{wanted}{'-' if group == 'rules' else '_'}{n}" for n in range(2, len(taken) + 3)))
        return next(name for name in names if field_key(name) not in taken)

    def put_rule(self, name: str | None, sentence: RuleSentence) -> str:
        """With no name, it is a new one. Gives its name."""
        keys = changed_keys(self._in_force("rules", name) if name else None, sentence, self.traits)
        name = name or self._free_name("rules", sentence.usual_name())
        rule = self._inherited("rules").get(name)
        inherited = rule.model_dump(by_alias=True, exclude_defaults=True) if rule else {}
        # What goes, goes last: a rule that was emptied on the way would lose its place.
        for key in sorted(keys, key=lambda key: keys[key] is None):
            self._put(("rules", name, key), keys[key], inherited.get(key))
        if isinstance(own := self._own.get("rules", name), dict):
            self._own.put(("rules", name), {key: own[key] for key in sorted(own, key=_rank)})
        self._put_amounts(sentence.amounts())
        return name

    def put_term(self, group: PriceList, name: str | None, sentence: TermSentence) -> str:
        sentence.check()
        formula = sentence.written(self.traits)
        if not name or formula != read_term(self._in_force(group, name), self.traits).written(self.traits):
            name = name or self._free_name(group, sentence.usual_name())
            self._put_terms(group, {name: formula})
        self._put_amounts(sentence.amounts())
        return name

    def _put_terms(self, group: PriceList, formulas: Mapping[str, str | None]) -> None:
        inherited, in_force = self._inherited(group), getattr(self.ruleset.spec, group)
        # A single formula in place of named terms replaces, or is replaced, whole. So all must be spelt out.
        is_single = list(inherited) == [group]
        if is_single or not isinstance(self._own.now.get(group, {}), dict):
            formulas = dict.fromkeys(inherited) | in_force | dict(formulas)
        if not isinstance(self._own.now.get(group, {}), dict):
            self._put((group,), None)
        is_as_inherited = {name: it for name, it in formulas.items() if it} == inherited
        for name, formula in formulas.items():
            base = "" if is_single and name == group and not is_as_inherited else inherited.get(name)
            self._put((group, name), formula, base)

    def take_terms(self, group: PriceList, formulas: Mapping[str, str], worth: Mapping[str, float]) -> None:
        """In place of the whole list. They are reworded so that a card that lacks a stat is no error."""
        terms = {name: read_term(formula, self.traits).written(self.traits) for name, formula in formulas.items()}
        old = {field_key(name): name for name in getattr(self.ruleset.spec, group)}
        self._put_terms(group, dict.fromkeys(old.values()) | {old.get(field_key(n), n): it for n, it in terms.items()})
        for name in (self.ruleset.spec.worth | dict(worth)) if group == "estimate" else ():
            self._put(
                ("worth", name), worth.get(name), jsonable(self._base.spec.worth.get(name)) if self._base else None
            )

    def can_move(self) -> bool:
        """Whether the one price list can change between setting the costs and advising on them."""
        spec = self.ruleset.spec
        is_own = not self._inherited("cost") and not self._inherited("estimate")
        return is_own and not (spec.cost and spec.estimate) and spec.estimate_of == "cost"

    def move_terms(self, group: PriceList) -> None:
        if not self.can_move():
            raise usage_error("This price list cannot change its use.", "Start a second one beside it.")
        other = "estimate" if group == "cost" else "cost"
        if terms := self._own.get(other):
            self._own.put((other,), ABSENT)
            self._own.put((group,), terms)

    def switch(self, group: Group, name: str, is_on: bool) -> None:
        """Off, the game's own is removed. On, an inherited one is as the base game has it."""
        inherited = self._inherited(group).get(name)
        if group != "rules":
            self._put_terms(group, {name: inherited if is_on else None})
        else:
            self._put((group, name), None, None if is_on else inherited)
        self._drop_unread_settings()

    def rename(self, group: Group, name: str, wanted: str) -> None:
        self._in_force(group, name)
        wanted = one_line(wanted).strip()
        if name in self._inherited(group) or not isinstance(entries := self._own.get(group), dict):
            raise usage_error(f"{quote(name)} keeps its name.")
        if not field_key(wanted) or (field_key(wanted) != field_key(name) and self._free_name(group, wanted) != wanted):
            raise usage_error(f"{quote(wanted)} is taken." if field_key(wanted) else "It needs a name.")
        self._own.put((group,), {wanted if key == name else key: it for key, it in entries.items()})

    def _put_amounts(self, amounts: Iterable[Amount]) -> None:
        for amount in amounts:
            if amount.setting and amount.value != _typed(self.ruleset.settings.get(amount.setting)):
                self.put_setting((amount.setting,), amount.value)
        self._drop_unread_settings()

    def _drop_unread_settings(self) -> None:
        """House rules may not have a new setting that nothing reads."""
        rest = show({key: it for key, it in self._own.now.items() if key not in ("settings", "setting_types")})
        words = set(map(field_key, [*re.findall(r"\w+", rest), *(self._base.settings if self._base else ())]))
        for name in list(self._own.get("settings") or ()) if self._base else ():
            if field_key(name) not in words:
                self._put(("settings", name), None)
                self._put(("setting_types", name), None)

    def settings(self) -> list[dict[str, Any]]:
        """Each value of a table is one of its own. `value` is None for one that no field can hold."""
        rows = []
        for path, value in _leaves(self.ruleset.settings):
            field = self.ruleset.spec.setting_types.get(path[0]) if len(path) == 1 else None
            usual = _at(self._base.settings, path, value) if self._base else value
            choices = [*map(show, field.enum)] if field and field.enum else []
            rows.append(
                {"path": path, "value": _typed(value), "usual": _typed(usual), "help": field and field.description}
                | {"choices": ["true", "false"] if isinstance(value, bool) else choices}
            )
        return rows

    def put_setting(self, path: KeyPath, text: str) -> None:
        """What is typed must be of the kind that is there. A blank is null, where a setting may be that."""
        if (now := dict(_leaves(self.ruleset.settings)).get(path, ABSENT)) is ABSENT or _typed(now) is None:
            raise usage_error(f"There is no setting called {'.'.join(path)} to type in.")
        usual = _at(self._base.settings, path, ABSENT) if self._base else ABSENT
        field, text = self.ruleset.spec.setting_types.get(path[0]), text.strip()
        value: Any = text
        if isinstance(now, list):
            value = [unquoted(item.strip()) for item in text.split(",") if item.strip()]
        elif not text and (now is None or usual is None or (field and "null" in field.type)):
            value = None
        elif isinstance(now, bool):
            value = text == "true"
        elif is_number(now) or is_number(usual) or not text or (now is None and parse_number(text) is not None):
            value = jsonable(typed_number(text))
        self._put(("settings", *path), value, usual if usual is ABSENT else jsonable(usual))


def _rank(key: str) -> int:
    """Where a new key of a rule goes. Those that are written already stay where they are."""
    return _RULE_KEYS.index(key) if key in _RULE_KEYS else len(_RULE_KEYS)


def _at(table: Any, path: Iterable[str], otherwise: Any) -> Any:
    for step in path:
        if not isinstance(table, dict) or step not in table:
            return otherwise
        table = table[step]
    return table


def _leaves(table: Mapping[str, Any], path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    for name, value in table.items():
        yield from _leaves(value, (*path, name)) if isinstance(value, dict) else [((*path, name), value)]


def _typed(value: Any) -> str | None:
    if not isinstance(value, list):
        return "" if value is None else show(value)
    is_plain = not any(isinstance(item, list | dict) or "," in show(item) for item in value)
    return ", ".join(map(show, value)) if is_plain else None


def priced(catalogue: Catalogue, group: PriceList) -> dict[str, Any]:
    """Each card's terms and their sum, beside the number that is written on it."""
    scope, rows = Scope(catalogue.index.deck), []
    spec = scope.ruleset.spec
    target = spec.estimate_of if group == "estimate" else "cost"
    for card in catalogue.cards:
        row: dict[str, Any] = {
            "name": card.name,
            "key": catalogue.key(card),
            "written": scope.ruleset.written_cost(card.fields),
            "terms": {},
            "total": None,
        }
        with suppress(AlreadyReportedError):
            if target != "cost" or not (spec.cost and (group == "cost" or is_number(row["written"]))):
                row["written"] = scope.view(card).part(target)
            if group == "estimate" and spec.worth:
                row["written"] = actual_value(scope, card, target, spec.worth)
            terms = scope.cost_terms(card) if group == "cost" else scope.terms(spec.estimate, "the estimate", card)
            row |= {"terms": terms, "total": scope.total(terms, "the cost")}
        rows.append(row)
    return {"cards": rows, "faults": scope.findings[: limits.SHOWN_FINDINGS]}

"""Checks that everything a ruleset names exists, and that its formulas and rules make sense."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from deckwright.formula.errors import FormulaError
from deckwright.formula.vocabulary import Vocabulary
from deckwright.load.ruleset.inheritance import ruleset_problem
from deckwright.load.ruleset.structure import KeyPath, node_at
from deckwright.model.finding import Finding
from deckwright.model.groups import expand
from deckwright.model.names import field_key, listed, misspelling_of, quote, suggest
from deckwright.model.nodes import Node
from deckwright.model.print_spec import LookSpec
from deckwright.model.ruleset import SHEET, Rule, Ruleset
from deckwright.model.values import parse_number, show
from deckwright.model.wording import Wording

_FORMS = ("each", "count", "sum", "check")
_BLANKS = ("card", "actual", "limit")
_RESERVED = ("card", "deck", "choices", "copies", "true", "false", "null")
_UNAVAILABLE = {
    "card": "Go through the cards with `for c in deck.main`, or give the rule a `per`.",
    "copies": "`copies` is known only to a `sum` with `once_per_name: true`. A section's size is `len(deck.main)`.",
    "deck": "A card's cost is printed on it, so it cannot depend on the deck.",
    "choices": "Move it into a rule.",
}


class ReferenceCheck:
    """Also respells each name as it is declared, so that later code can match exactly."""

    def __init__(self, ruleset: Ruleset, root: Node, faulty: set[KeyPath]) -> None:
        self._ruleset = ruleset
        self._spec = ruleset.spec
        self._root = root
        self._faulty = faulty
        self._vocabulary = Vocabulary(ruleset)
        self._problems: list[Finding] = []
        self.used_settings: set[str] = set()

    def check(self) -> list[Finding]:
        self._check_names()
        self._check_fields()
        self._check_abilities()
        self._check_print()
        if self._spec.extends:
            # An aid's formulas are read only when it is printed, so any word of one may be a setting.
            self.used_settings.update(map(field_key, set(re.findall(r"\w+", show(self._ruleset.aids_node.texts())))))
        for group, allowed in (
            ("values", "card deck choices"),
            ("deck_values", "deck choices"),
            ("cost", "card choices"),
            ("estimate", "card choices"),
        ):
            for name, formula in getattr(self._spec, group).items():
                self._check_formula(formula, (group, name), allowed.split())
        for name, rule in self._spec.rules.items():
            if ("rules", name) not in self._faulty:
                self._check_rule(name, rule)
        return self._problems

    def _report(self, path: KeyPath, message: str, hint: str | None, at_key: bool = False) -> None:
        node = node_at(self._root, *path)
        self._problems.append(ruleset_problem(node.label if at_key else node, message, hint))

    def _field(self, written: str, path: KeyPath, also: Iterable[str] = ()) -> str | None:
        known, also = self._ruleset.meaning(written) or "", list(also)
        if known in self._ruleset.fields or written in also:
            return written if written in also else known
        # What was said of a field goes quietly when house rules drop the field.
        if node_at(self._root, *path).source is self._root.source:
            hint = suggest(written, [*self._ruleset.fields, *also], "Add it under `fields`.")
            self._report(path, f"Cards have no field called {written}.", hint)
        return None

    def _fields(self, names: list[str], path: KeyPath, also: Iterable[str] = ()) -> list[str]:
        found = (self._field(name, (*path, index), also) for index, name in enumerate(names))
        return [name for name in found if name]

    def _check_names(self) -> None:
        taken = {
            "settings": _RESERVED,
            "deck_values": (*_RESERVED, *self._ruleset.settings),
            "values": self._ruleset.fields,
        }
        for group, names in taken.items():
            for name in set(getattr(self._spec, group)) & set(names):
                self._report((group, name), f"The name {name} is already taken.", "Choose another.", at_key=True)
        for name in self._spec.setting_types.keys() - self._ruleset.settings.keys():
            hint = suggest(name, self._ruleset.settings, "Give it a value under `settings`.")
            self._report(("setting_types", name), f"There is no setting called {name}.", hint, at_key=True)

    def _check_fields(self) -> None:
        if hints := self._spec.generate:
            hints.upgrades = self._fields(hints.upgrades, ("generate", "upgrades"))
            ranges = ((self._field(name, ("generate", "ranges", name)), span) for name, span in hints.ranges.items())
            hints.ranges = {name: span for name, span in ranges if name}
        self._spec.estimate_of = self._field(self._spec.estimate_of, ("estimate_of",), self._spec.values) or "cost"
        self._check_resources()
        self._spec.required = self._fields(self._spec.required, ("required",))
        for name, field in self._ruleset.fields.items():
            if field.equals:
                self._check_formula(field.equals, ("fields", name, "equals"), ["card", "choices"])
            conditions, field.required_when = field.required_when, {}
            for written, values in conditions.items():
                path = ("fields", name, "required_when", written)
                if other := self._field(written, path, filter(self._ruleset.means_the_tab, [SHEET])):
                    field.required_when[other] = values
                    self._check_values(other, [(value, path) for value in values])

    def _check_resources(self) -> None:
        names: list[str | None] = []
        for index, written in enumerate(self._spec.resources):
            numbered = [
                each.strip("{}") for each in expand(f"{{{written}}}", self._ruleset.card_keys) if "#" in written
            ]
            names += numbered or [self._field(written, ("resources", index))]
        self._spec.resources = list(dict.fromkeys(filter(None, names)))
        for name in (name for name, worth in self._spec.worth.items() if worth <= 0):
            self._report(("worth", name), f"{name} must be worth more than 0.", "Give a number such as 1 or 0.5.")

    def _check_values(self, name: str, values: list[tuple[str, KeyPath]]) -> None:
        field = self._ruleset.fields.get(name)
        members = [show(member) for member in ((field.items or field).enum or [])] if field else []
        for value, path in values:
            known = field_key(value) in map(field_key, [*members, *(field.value_aliases if field else ())])
            if not known and (near := misspelling_of(value, members)):
                self._report(path, f"{quote(value)} is not a value of {name}.", f"Did you mean {quote(near)}?")

    def _check_abilities(self) -> None:
        for verb, ability in self._spec.abilities.items():
            wording = Wording(ability.text)
            for name in wording.names:
                self.used_settings.update(map(field_key, name.split(".")[1:2]))
                if name not in ability.fields and (near := misspelling_of(name, ability.fields)):
                    self._report(
                        ("abilities", verb, "text"), f"{verb} has no field {name}.", f"Did you mean {{{near}}}?"
                    )
            for name in set(ability.required or []) - ability.fields.keys():
                self._report(
                    ("abilities", verb, "required"), f"{verb} has no field {name}.", suggest(name, ability.fields)
                )

    def _check_print(self) -> None:
        if not (base := self._spec.print):
            return
        self._check_look(base, ("print",))
        for name, layout in base.layouts.items():
            self._check_look(layout, ("print", "layouts", name))
            # A `where` that cannot be used is a warning when cards are printed, and stops nothing else.
            with suppress(FormulaError):
                self.used_settings |= set(map(field_key, self._vocabulary.reads(layout.where).settings))

    def _check_look(self, look: LookSpec, path: KeyPath) -> None:
        computed = [*self._spec.values, *self._spec.choices, *filter(self._ruleset.means_the_tab, [SHEET])]
        for key in ("color_by", "symbol_by"):
            if written := getattr(look, key):
                setattr(look, key, self._field(written, (*path, key), computed))
        for key in ("by", "card"):
            if written := getattr(look.back, key, None):
                setattr(look.back, key, self._field(written, (*path, "back", key), computed))
        for name in re.findall(r"\{([^{}]+)\}", (look.art and look.art.name) or ""):
            self._field(name, (*path, "art", "name"), computed)
        for index, pattern in enumerate(look.groups or ()):
            if not expand(pattern, self._ruleset.card_keys):
                hint = "Put fields between braces, with # for any number: {bonus#_num} {bonus#_type}."
                self._report((*path, "groups", index), f"{quote(pattern)} names no field of the cards.", hint)
        for key in ("subtitle", "stats", "text"):
            if names := getattr(look, key):
                names = self._fields(names, (*path, key), computed)
                # Resources print as the cost.
                setattr(look, key, [name for name in names if name not in self._spec.resources])
        self._check_values(look.color_by or "", [(key, (*path, "palette", key)) for key in look.palette])

    def _check_rule(self, name: str, rule: Rule) -> None:
        for key, message, hint in _misplaced_keys(rule):
            self._report(("rules", name, key), f"The rule {name} {message}.", hint, at_key=True)
        for key in ("message", "hint"):
            for blank in re.findall(r"\{(\w+)\}", getattr(rule, key) or ""):
                if blank not in _BLANKS:
                    self._report(("rules", name, key), f"A {key} cannot use {{{blank}}}.", suggest(blank, _BLANKS))
        for index, written in enumerate(sections := rule.sections or []):
            if section := self._ruleset.section_named(written):
                sections[index] = section
            else:
                hint = suggest(written, self._spec.sections, "Add it under `sections`.")
                self._report(("rules", name, "in", index), f"There is no section called {written}.", hint)
        for key, formula in rule.formulas().items():
            sees_card = key in ("each", "sum", "where", "per") or (key in ("min", "max") and rule.per)
            allowed = [
                "deck",
                "choices",
                *["card"] * bool(sees_card),
                *["copies"] * (key == "sum" and rule.once_per_name),
            ]
            self._check_formula(formula, ("rules", name, key), allowed)

    def _check_formula(self, formula: str, path: KeyPath, allowed: list[str]) -> None:
        is_term = path[0] in ("cost", "estimate") and path[1] != path[0]
        subject = f"The formula for the {path[1]} {path[0]}" if is_term else f"The formula for {path[1]}"
        try:
            reads = self._vocabulary.reads(formula)
        except FormulaError as error:
            # A faulty value fails every formula that uses it, but is reported only where it stands.
            if error.formula == formula:
                self._report(path, f"{subject} cannot be used: {error.message}.", error.hint)
            return
        self.used_settings |= set(map(field_key, reads.settings))
        for root in sorted(reads.roots - set(allowed)):
            self._report(path, f"{subject} reads `{root}`, which is not known here.", _UNAVAILABLE[root])


def _misplaced_keys(rule: Rule) -> Iterator[tuple[str, str, str]]:
    forms = [form for form in _FORMS if getattr(rule, form) is not None]
    if not forms:
        yield "", "does not say what it checks", f"Give it one of {listed(_FORMS, 'or')}."
        return
    if len(forms) > 1:
        yield forms[1], f"has both {listed(forms)}", "Make it two rules, or set one of them to null."
        return
    if rule.sections == []:
        yield "in", "looks at no section", "List some, or remove `in` to look at all of them."
    least, most = (parse_number(bound or "") for bound in (rule.min, rule.max))
    if least is not None and most is not None and least > most:
        yield "max", "has a `max` below its `min`", "No deck could meet it: change one of them."
    given = {**rule.formulas(), "in": rule.sections, "once_per_name": rule.once_per_name}
    meaningless = {
        "each": ("min", "max", "per", "once_per_name"),
        "check": ("min", "max", "per", "once_per_name", "where", "in"),
        "count": ("once_per_name",),
        "sum": (),
    }
    for key in meaningless[forms[0]]:
        if given.get(key):
            yield key, f"has `{key}`, which does not go with `{forms[0]}`", "Remove it, or use `count` or `sum`."

"""Random edits, undos, changes by another program, restarts and saves, against a plain model."""

import itertools
import random
from collections import Counter
from pathlib import Path

import pytest

from deckwright.jobs.editing.drafts import Drafts
from deckwright.jobs.editing.open_file import OpenFile
from deckwright.load.loader import Loader
from editing.card_files import POOL, RULES, TEXTS, Style, pool_text
from support import game, write

KINDS = [*itertools.product(["table", "block", "flow", "json"], [True, False]), ("text", False)]
SECTIONS = ("main", "sideboard")
FILES_OF_A_KIND, STEPS = 3, 30


def summary(cards):
    listed = (card for card in cards.values() if "attack" in card or card["main"] or card["sideboard"])
    return Counter((it["name"], it.get("attack"), it.get("text"), it["main"], it["sideboard"]) for it in listed)


def summary_of(deck, defines):
    assert [found.message for found in deck.findings if found.severity == "error"] == []
    cards = {}
    for entry in deck.entries:
        fields = {key: entry.card.fields.get(key) for key in ("attack", "text") if defines}
        card = cards.setdefault(entry.card, {"name": entry.card.name, "main": 0, "sideboard": 0} | fields)
        card[entry.section] += entry.count
    return summary(cards)


def changed(cards, number, key, value):
    return cards | {number: cards[number] | {key: value}}


class Trial:
    """A version of the cards is a dict of them by number. `history` has those that undo and redo lead to."""

    def __init__(self, chance, kind, defines):
        self.chance, self.style, self.numbers = chance, Style.random(chance, kind, defines), itertools.count()
        self.path = Path(f"deck{self.style.ending}").absolute()
        self.comments = [f"remark{number}" for number in range(4)]
        self.disk = dict(self.new_card() for _ in range(4)) if defines else dict(map(self.pool_card, POOL))
        self.path.write_bytes(self.style.written(self.disk.values(), self.comments))
        self.history, self.at, self.drafts = [self.disk], 0, None
        self.restart()

    @property
    def cards(self):
        return self.history[self.at]

    def new_card(self):
        number = next(self.numbers)
        card = {"name": f"Card {number}", "main": self.chance.randrange(3), "sideboard": 0}
        return number, card | {key: self.value_for(key) for key in ("attack", "text")}

    def pool_card(self, name):
        return name, {"name": name, "main": self.chance.randrange(name == "Ant", 3), "sideboard": int(name == "Bee")}

    def value_for(self, key):
        if key == "name":
            return f"Renamed {next(self.numbers)}"
        return self.chance.choice([None, *TEXTS] if key == "text" else range(4))

    def loader(self):
        return Loader("game.yaml", [] if self.style.defines else ["pool.csv"])

    def check(self):
        assert (self.opened.problems, self.opened.draft.clashes) == ([], [])
        assert summary_of(self.opened.deck, self.style.defines) == summary(self.cards)
        text = self.opened.draft.data.decode(self.style.encoding)
        assert [comment for comment in self.comments if comment not in text] == []
        assert self.style.line_end == "\r\n" or "\r" not in text

    def push(self, cards):
        self.history, self.at = [*self.history[: self.at + 1], cards], self.at + 1

    def edit(self):
        before, changes, chance = self.opened.draft.data, self.opened.changes(), self.chance
        number = chance.choice(list(self.cards))
        mine, card = self.cards[number], self.opened.catalogue.card(self.cards[number]["name"])
        what = chance.choice(
            ["count", "count", "move", *["attack", "text", "name", "add", "delete"] * self.style.defines]
        )
        if what == "count":
            section, by = chance.choice(SECTIONS), chance.choice([-2, -1, 1])
            changes.count(card, section, by)
            cards = changed(self.cards, number, section, max(0, mine[section] + by))
        elif what == "move":
            source, target = chance.sample(SECTIONS, 2)
            changes.count(card, target, -changes.count(card, source, -1))
            moved = min(1, mine[source])
            cards = self.cards | {number: mine | {source: mine[source] - moved, target: mine[target] + moved}}
        elif what == "add" or (what == "delete" and len(self.cards) < 3):
            number, new = self.new_card()
            copies = {"main": new["main"]} if new["main"] else {}
            changes.define({key: new[key] for key in ("name", "attack", "text")}, copies)
            cards = self.cards | {number: new}
        elif what == "delete":
            changes.delete(card)
            cards = {other: each for other, each in self.cards.items() if other != number}
        else:
            changes.set_field(card, what, value := self.value_for(what))
            cards = changed(self.cards, number, what, value)
        self.opened.edit(what, changes)
        if cards != self.cards:
            self.push(cards)
            after = self.opened.draft.data
            self.undo()
            assert self.opened.draft.data == before
            self.redo()
            assert self.opened.draft.data == after

    def undo(self, by=-1):
        if 0 <= self.at + by < len(self.history):
            self.drafts.step([self.opened.draft], by)
            self.at += by

    def redo(self):
        self.undo(1)

    def save(self):
        self.drafts.save([self.opened.draft])
        self.disk = self.cards
        assert summary_of(self.loader().deck(str(self.path)), self.style.defines) == summary(self.disk)
        assert self.path.read_bytes() == self.opened.draft.data

    def restart(self):
        if self.drafts:
            self.drafts.store.close()
        if self.drafts and self.chance.random() < 0.5:
            self.change_on_disk(may_clash=False)
        self.drafts = Drafts()
        self.drafts.take_over(Path.cwd(), [])
        self.opened = OpenFile(self.path, self.loader(), self.drafts, is_pool=False)
        self.history, self.at = [self.cards], 0

    def change_on_disk(self, may_clash):
        """Another program writes the whole file anew, in another order. Gives the clash that this makes."""
        chance, clash = self.chance, None
        self.comments.append(f"remark{len(self.comments)}x")
        numbers = [number for number in self.disk if all(number in cards for cards in self.history)]
        if self.style.defines and (chance.random() < 0.2 or not numbers):
            new = dict([self.new_card()])
            self.disk, self.history = self.disk | new, [cards | new for cards in self.history]
        else:
            number, key = chance.choice(numbers), chance.choice(["main", *["attack", "text"] * self.style.defines])
            was, theirs, mine = self.disk[number][key], self.value_for(key), self.cards[number][key]
            if mine != was and not may_clash:
                theirs = was
            self.disk = changed(self.disk, number, key, theirs)
            if theirs != was:
                if any(cards[number][key] != was for cards in self.history):
                    # Undo would now lead to clashes, which other tests cover.
                    self.history, self.at = [self.cards], 0
                clash = (number, key, mine, theirs) if mine not in (was, theirs) else None
                self.history = [changed(cards, number, key, theirs) for cards in self.history]
        self.path.write_bytes(
            self.style.written(chance.sample(list(self.disk.values()), len(self.disk)), self.comments)
        )
        return clash

    def outside_change(self):
        clash = self.change_on_disk(may_clash=True)
        self.opened.catch_up(is_stale=False)
        assert len(self.opened.draft.clashes) == bool(clash)
        if clash:
            number, key, mine, _ = clash
            self.drafts.resolve(self.opened.draft, None, takes_mine := self.chance.random() < 0.5)
            self.history = [changed(self.cards, number, key, mine) if takes_mine else self.cards]


@pytest.mark.parametrize(("kind", "defines"), KINDS)
def test_nothing_is_lost(kind, defines):
    game(RULES)
    write("pool.csv", pool_text())
    for seed in range(FILES_OF_A_KIND):
        trial = Trial(chance := random.Random(f"{kind} {defines} {seed}"), kind, defines)
        for _ in range(STEPS):
            steps = [*[trial.edit] * 5, trial.undo, trial.undo, trial.redo, trial.save, trial.restart]
            chance.choice([*steps, trial.outside_change, trial.outside_change])()
            trial.check()
        trial.save()
        trial.drafts.store.close()

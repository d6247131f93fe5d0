"""Values set in YAML and JSON files, with every other byte left alone."""

import codecs
import itertools
import json
import random
import re

import pytest
import yaml

from deckwright.model.finding import DeckwrightError
from deckwright.write.splicing.data import ABSENT, with_values

CASES = [
    ("a: 1   # one\nb: 2\n", {("a",): 5}, "a: 5   # one\nb: 2\n"),
    ("a: 'x'\nb: \"y\"", {("a",): "it's", ("b",): "z"}, "a: 'it''s'\nb: \"z\""),
    ("a: 1  # why\nb: 2\n", {("a",): ABSENT}, "# why\nb: 2\n"),
    ("a: {x: 1, y: 2}\n", {("a", "x"): ABSENT, ("a", "z"): "a, b"}, 'a: {y: 2, z: "a, b"}\n'),
    ("a: [x, y, z]\n", {("a",): ["x", "y"]}, "a: [x, y]\n"),
    ("a: [\n  x,  # first\n  y  # last\n]\n", {("a", 2): "z"}, "a: [\n  x,  # first\n  y,  # last\n  z\n]\n"),
    ("a:\n- x  # first\n- y\n# end\n", {("a",): ["x", "z", "y"]}, "a:\n- x  # first\n- z\n- y\n# end\n"),
    ("a:  # none yet\nb: 1\n", {("a", "x"): "card.cost >= 1"}, "a:  # none yet\n  x: card.cost >= 1\nb: 1\n"),
    ("a:\n  - x: 1\n    y: 2\n", {("a", 0, "x"): ABSENT}, "a:\n  - y: 2\n"),
    ("a: |  # kept\n  one\n  two\nb: 1\n", {("a",): "one\nthree"}, "a: |  # kept\n  one\n  three\nb: 1\n"),
    ("a: x # y\r\nb: é\r\n", {("c", "d"): {"e": 1}}, "a: x # y\r\nb: é\r\nc:\r\n  d: {e: 1}\r\n"),
    ("a: 1\n", {("a",): "no", ("b",): None}, 'a: "no"\nb: null\n'),
    ('{\n\t"a": "\\ud83d\\ude00",\n\t"b": 1\n}', {("b",): "2", ("c",): [1]}, None),
    ("a: &x 1\nb: *x\n", {("b",): 2}, "a: &x 1\nb: 2\n"),
    ("# only this\n", {("a",): 1}, "# only this\na: 1\n"),
]


@pytest.mark.parametrize(("before", "values", "after"), CASES)
def test_only_the_value_changes(before, values, after):
    after = after or '{\n\t"a": "\\ud83d\\ude00",\n\t"b": "2",\n\t"c": [1]\n}'
    assert with_values("f.yaml", before.encode(), values).decode() == after


@pytest.mark.parametrize(
    ("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be"), (b"", "cp1252")]
)
def test_the_encoding_stays(mark, encoding):
    before, after = "a: Señor Müller était là\r\nb: 1\r\n", "a: Señor Müller était là\r\nb: côté\r\n"
    assert with_values("f.yaml", mark + before.encode(encoding), {("b",): "côté"}) == mark + after.encode(encoding)


def test_a_letter_that_the_code_page_lacks_is_refused():
    with pytest.raises(DeckwrightError, match=r'has no "ż".*UTF-8') as error:
        with_values("f.yaml", "a: Señor Müller était là\n".encode("cp1252"), {("a",): "żaba"})
    assert error.value.findings[0].rule == "code-page"


def test_a_value_that_others_share_is_refused():
    with pytest.raises(DeckwrightError, match="line 1 has an anchor") as error:
        with_values("f.yaml", b"a: &x {y: 1}\nb: *x\n", {("a", "y"): 2})
    assert error.value.findings[0].rule == "cannot-edit"


WORDS = ["ant", "a, b", "x: y", "#7", "it's", 'say "hi"', "two\nlines", "é😀", "- dash", "[x]", "a #b", 0, 12, True]


def any_value(chance, depth=0):
    kind = chance.random() * (1 + depth)
    if kind < 0.45:
        return {key: any_value(chance, depth + 1) for key in chance.sample("abcdef", chance.randrange(4))}
    return [any_value(chance, depth + 1) for _ in range(chance.randrange(4))] if kind < 0.9 else chance.choice(WORDS)


class Typist:
    """Writes YAML in any style, with a numbered comment wherever one can stand."""

    def __init__(self, chance):
        self.chance, self.comments = chance, 0

    def comment(self):
        self.comments += 1
        return f"  # note{self.comments}, - [x]" if self.chance.random() < 0.4 else ""

    def flow(self, value, indent):
        if not isinstance(value, list | dict):
            return json.dumps(value, ensure_ascii=False) if value != "ant" else value
        pairs = value.items() if isinstance(value, dict) else ((None, item) for item in value)
        items = [(f"{key}: " if key else "") + self.flow(item, indent + "  ") for key, item in pairs]
        opening, closing = "{}" if isinstance(value, dict) else "[]"
        if not items or self.chance.random() < 0.5:
            return opening + ", ".join(items) + closing
        commas = [","] * (len(items) - 1) + [self.chance.choice(["", ","])]
        lines = [f"{item}{comma}{self.comment()}\n{indent} " for item, comma in zip(items, commas, strict=True)]
        return opening + self.chance.choice(["", f"{self.comment()}\n{indent} "]) + "".join(lines) + closing

    def block(self, value, indent):
        text = ""
        for key, item in value.items() if isinstance(value, dict) else ((None, item) for item in value):
            head = f"{indent}{key}:" if key else f"{indent}-"
            if not (item and isinstance(item, list | dict)) or self.chance.random() < 0.4:
                text += f"{head} {self.flow(item, indent + ' ')}{self.comment()}\n"
            elif key:
                inner = indent + self.chance.choice(["  ", "    ", "" if isinstance(item, list) else " "])
                text += f"{head}{self.comment()}\n{self.block(item, inner)}"
            else:
                text += f"{head} {self.block(item, indent + '  ').lstrip()}"
            text += f"{self.comment()}\n" * (self.chance.random() < 0.2)
        return text


def altered(chance, value):
    if chance.random() < 0.15 or not isinstance(value, list | dict):
        return any_value(chance, 1) if chance.random() < 0.5 else value
    if isinstance(value, dict):
        kept = {key: altered(chance, item) for key, item in value.items() if chance.random() < 0.75}
        new = {key: any_value(chance, 1) for key in chance.sample("uvw", chance.randrange(3))}
        return dict(chance.sample([*(kept | new).items()], len(kept | new)))
    items = [altered(chance, item) for item in value if chance.random() < 0.75]
    for _ in range(chance.randrange(3)):
        items.insert(chance.randint(0, len(items)), any_value(chance, 1))
    return items


@pytest.mark.parametrize("seed", range(4))
def test_any_change_to_any_style_reads_back_and_keeps_every_comment(seed):
    chance = random.Random(seed)
    for _ in range(150):
        old = {key: any_value(chance) for key in "abc"}
        new = {key: altered(chance, value) for key, value in old.items()}
        is_json = chance.random() < 0.2
        before = json.dumps(old, indent=chance.choice([None, 2, "\t"])) if is_json else Typist(chance).block(old, "")
        after = with_values("f.yaml", before.encode(), {(key,): value for key, value in new.items()}).decode()
        assert (json.loads if is_json else yaml.safe_load)(after) == new, before
        assert sorted(re.findall(r"# note.*", after)) == sorted(re.findall(r"# note.*", before)), before


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_items_that_change_places_take_their_comments_along(order):
    items = [
        "  # first\n  - {text: a, at: 1}\n",
        "  - {text: b, at: 1}  # second\n",
        "  - text: c  # third\n    at: 1\n",
    ]
    boxes = [{"text": "abc"[at], "at": 2} for at in order]
    after = with_values("a.yaml", f"boxes:\n{''.join(items)}".encode(), {("boxes",): boxes}).decode()
    assert after == "boxes:\n" + "".join(items[at] for at in order).replace("1", "2")

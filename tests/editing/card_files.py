"""Files of cards in every format and style, written from a plain model without the package's help."""

import csv
import io
import json
from dataclasses import dataclass

RULES = "fields:\n  attack: {type: integer}\nsections: {sideboard: {}}\n"
POOL = ["Ant", "Bee", "Cow", "Dog", "Élan"]
TEXTS = ["Runs.", "Hits, twice; hard.", 'Says "no"', "Agent #7: go", "Café", "yes", "- 1 life", "it's", "12"]


def pool_text():
    return "name,attack\n" + "".join(f"{name},1\n" for name in POOL)


@dataclass
class Style:
    """`cards` are dicts of name, main and sideboard; with `defines`, also of attack and text."""

    ending: str
    kind: str
    defines: bool
    line_end: str
    encoding: str
    delimiter: str
    quotes_all: bool
    has_last_break: bool

    @classmethod
    def random(cls, chance, kind, defines):
        delimiter = chance.choice(",;\t")
        ending = {"table": ".tsv" if delimiter == "\t" else ".csv", "json": ".json", "text": ".txt"}.get(kind, ".yaml")
        encodings = ["utf-8", "utf-8-sig", "utf-16"] + ["cp1252"] * (kind == "table")
        line_end, encoding = chance.choice(["\n", "\r\n"]), chance.choice(encodings)
        return cls(ending, kind, defines, line_end, encoding, delimiter, chance.random() < 0.3, chance.random() < 0.8)

    def written(self, cards, comments):
        """Comments are shared out over the cards' lines, so that deleting a card meets them."""
        text = getattr(self, f"_{self.kind}")(cards, comments)
        text = text if self.has_last_break else text.removesuffix("\n")
        return text.replace("\n", self.line_end).encode(self.encoding)

    def _lines(self, cards, section):
        """Each with the card's fields, if it is the line that defines it."""
        for card in cards:
            is_definition = self.defines and section == "main"
            if is_definition or card[section]:
                fields = {key: card[key] for key in ("attack", "text") if is_definition and card[key] is not None}
                yield card["name"], card[section], fields

    def _table(self, cards, comments):
        quoting = csv.QUOTE_ALL if self.quotes_all else csv.QUOTE_MINIMAL
        writer = csv.writer(text := io.StringIO(), delimiter=self.delimiter, quoting=quoting, lineterminator="\n")
        columns = ["attack", "text"] * self.defines
        writer.writerow([f"Mes cartes préférées {' '.join(comments)}", *[""] * (2 + len(columns))])
        writer.writerow(["Qty", "Name", *map(str.capitalize, columns), "Section"])
        for section in ("main", "sideboard"):
            for name, count, fields in self._lines(cards, section):
                writer.writerow([count, name, *(fields.get(key, "") for key in columns), section])
        return text.getvalue()

    def _text(self, cards, comments):
        text = "".join(f"// {comment}\n" for comment in comments)
        for heading, section in (("Deck", "main"), ("Sideboard", "sideboard")):
            lines = (
                f"{name} x{n}\n" if self.quotes_all else f"{n} {name}\n" for name, n, _ in self._lines(cards, section)
            )
            text += f"\n{heading}\n{''.join(lines)}"
        return text

    def _items(self, cards, section):
        lines = self._lines(cards, section)
        is_mapping = self.defines and section == "main"
        return [{"name": name, "count": n} | fields if is_mapping else f"{n} {name}" for name, n, fields in lines]

    def _json(self, cards, comments):
        sections = {"sideboard": self._items(cards, "sideboard")}
        whole = {"notes": " ".join(comments), "cards": self._items(cards, "main"), "sections": sections}
        return json.dumps(whole, indent=None if self.quotes_all else 2, ensure_ascii=self.delimiter == ",") + "\n"

    def _yaml(self, cards, comments, listed):
        left = list(comments)

        def remark():
            return f"  # {left.pop()}" if left else ""

        text = f"cards:{listed(self._items(cards, 'main'), '  ', remark)}\n"
        text += f"sections:\n  sideboard:{listed(self._items(cards, 'sideboard'), '    ', remark)}\n"
        return text + "".join(f"# {comment}\n" for comment in left)

    def _block(self, cards, comments):
        def listed(items, indent, remark):
            def lines(item):
                pairs = _pairs(item) if isinstance(item, dict) else [item]
                return f"\n{indent}  ".join(pair + remark() for pair in pairs)

            return "".join(f"\n{indent}- {lines(item)}" for item in items)

        return self._yaml(cards, comments, listed)

    def _flow(self, cards, comments):
        def listed(items, indent, remark):
            texts = ["{" + ", ".join(_pairs(item)) + "}" if isinstance(item, dict) else item for item in items]
            if self.quotes_all:
                return f" [{', '.join(texts)}]{remark()}"
            return " [" + "".join(f"\n{indent}{text},{remark()}" for text in texts) + f"\n{indent}]"

        return self._yaml(cards, comments, listed)


def _pairs(item):
    return [
        f"{key}: {json.dumps(value, ensure_ascii=False) if key == 'text' else value}" for key, value in item.items()
    ]

"""A ruleset's `aids` key."""

from pydantic import Field as Key

from deckwright.model.spec import FormulaText, Spec


class Numbers(Spec):
    """Numbered spaces."""

    first: FormulaText = Key("1", alias="from", description="The first number; a formula.")
    to: FormulaText = Key(description="The last, which may be below the first.")
    step: FormulaText = Key("1", description="How far apart they are.")
    marks: dict[str, str] = Key({}, description="Words for some of the spaces, each under the formula of its number.")


class Track(Numbers):
    """Spaces along which a marker moves."""

    digits: bool = Key(False, description="Ones, tens and hundreds have a marker each, which saves room.")
    start: FormulaText | None = Key(None, description="Where it starts on the studio's table. May read `choices`.")


class Aid(Spec):
    """A reference card or some pieces. In its words, `{= formula}` stands for a value."""

    title: str | None = Key(None, description="Default: its name.")
    count: FormulaText = Key("1", description="How many to print; a formula.")
    when: FormulaText | None = Key(None, description="It is printed only if this formula is true.")
    color: str | None = Key(None, description="A colour, or a value that has one. Default: that of the back.")
    symbol: str | None = Key(None, description="A symbol beside the title.")
    text: str | None = Key(None, description="A paragraph a line. `# ` starts a heading, and `1. ` a numbered step.")
    table: str | None = Key(None, description="A row a line, with | between the cells. The first has the headings.")
    track: Track | None = None
    spaces: Numbers | None = Key(None, description="A board, with a card for each space.")
    tokens: str | None = Key(None, description="A kind of token a line: its symbol and words, then | and how many.")

"""A ruleset's `print` key."""

from typing import Any

from pydantic import Field as Key
from pydantic import model_validator

from deckwright.model.spec import Spec, Words


class BackSpec(Spec):
    """The back of the cards. A file name alone stands for `image`."""

    image: str | None = Key(None, description="An image file that covers the back.")
    color: str | None = Key(None, description="The colour of the built-in back.")
    symbol: str | None = Key(None, description="Its symbol: a built-in one or an image file.")
    text: str | None = Key(None, description="Its words. Default: the game's title.")
    by: str | None = Key(None, description="A field whose value picks each card's back.")
    images: dict[str, str] = Key({}, description="An image file for each value of that field.")

    @model_validator(mode="before")
    @classmethod
    def _read_file_name(cls, written: Any) -> Any:
        return {"image": written} if isinstance(written, str) else written


class PrintSpec(Spec):
    """How the cards look."""

    template: str = Key("general", description="A built-in face, or a template file.")
    color_by: str | None = Key(None, description="The field whose value picks a card's colour.")
    symbol_by: str | None = Key(None, description="The field whose value picks its symbol. Default: color_by.")
    palette: dict[str, str] = Key({}, description='A colour for each value: a name, or "#rrggbb" in quotes.')
    symbols: dict[str, str] = Key({}, description="A built-in symbol or an image file, by value or field.")
    subtitle: Words | None = Key(None, description="The fields on the type line.")
    stats: Words | None = Key(None, description="The fields in the stat row.")
    text: Words | None = Key(None, description="The fields in the text box, above the card's own text.")
    illustrate: bool = Key(True, description="Draw the symbol that a card's name mentions, if it has no image.")
    back: BackSpec | None = None

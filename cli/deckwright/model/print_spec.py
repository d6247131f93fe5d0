"""A ruleset's `print` key."""

from pathlib import PurePath
from typing import Any, ClassVar, Literal

from pydantic import Field as Key
from pydantic import model_validator

from deckwright.model.spec import FormulaText, Spec, Words

Focus = Literal["top", "center", "bottom", "left", "right"]
_ArtFit = Literal["auto", "cover", "contain"]


def is_design(name: str | None) -> bool:
    return PurePath(name or "").suffix.lower() in (".yaml", ".yml")


def draws_a_face(name: str) -> bool:
    """It is a design, or a template that cannot be taken for an image."""
    return is_design(name) or name.lower().endswith((".html", ".htm", ".j2", ".jinja"))


class _Abbreviated(Spec):
    """A path alone stands for one of its keys."""

    main_key: ClassVar[str]

    @model_validator(mode="before")
    @classmethod
    def _read_path(cls, written: Any) -> Any:
        if not isinstance(written, str):
            return written
        return {"template" if cls.main_key == "image" and draws_a_face(written) else cls.main_key: written}


class BackSpec(_Abbreviated):
    """The back of the cards. A file name alone stands for `image`, or for `template` if it is a design or HTML."""

    main_key = "image"

    image: str | None = Key(None, description="An image file that covers the back.")
    color: str | None = Key(None, description="The colour of the built-in back.")
    symbol: str | None = Key(None, description="Its symbol: a built-in one or an image file.")
    text: str | None = Key(None, description="Its words. Default: the game's title.")
    by: str | None = Key(None, description="A field whose value picks each card's back.")
    images: dict[str, str] = Key({}, description="An image file for each value of that field.")
    template: str | None = Key(None, description="A design or a template that draws the back.")
    card: str | None = Key(None, description="A field that names the card whose face is this one's back.")


class FontSpec(_Abbreviated):
    """Font files. A file name alone is used for everything."""

    main_key = "text"

    title: str | None = Key(None, description="For names and large numbers. Default: the text's font.")
    text: str | None = Key(None, description="For everything else.")
    bold: str | None = Key(None, description="Default: the file of that style beside the text's.")
    italic: str | None = Key(None, description="Likewise.")
    bold_italic: str | None = Key(None, description="Likewise.")


class ArtSpec(_Abbreviated):
    """Where each card's art is found, and how it fills its window. A path alone stands for `folder`."""

    main_key = "folder"

    folder: str | None = Key(None, description="Its images, and those of its subfolders, are matched to the cards.")
    name: str | None = Key(
        None, description='What a card\'s file is called, such as "art_{id}". Default: its id or name.'
    )
    fit: _ArtFit = Key("auto", description="Fill the window, show all of the image, or decide for each one.")
    focus: Focus | None = Key(None, description="The part to keep when an image is cropped.")


class LookSpec(Spec):
    size: str | None = Key(None, description="standard, poker, bridge, mini, tarot, or millimetres such as 88x63.")
    template: str = Key(
        "general", description="general, minimal, full-art, image, a built-in game's face, a design or a template."
    )
    font: FontSpec | None = None
    art: ArtSpec | None = None
    icons: Words | None = Key(None, description="Folders in which each file is a symbol: noise.svg is {noise}.")
    replace: dict[str, str] = Key({}, description='Text to swap as cards are printed, such as "%n": "\\n".')
    glossary: Words = Key([], description="Tables of keywords with their reminder text, and perhaps an icon.")
    color_by: str | None = Key(None, description="The field whose value picks a card's colour.")
    symbol_by: str | None = Key(None, description="The field whose value picks its symbol. Default: color_by.")
    palette: dict[str, str] = Key({}, description='A colour for each value: a name, or "#rrggbb" in quotes.')
    symbols: dict[str, str] = Key({}, description="A built-in symbol, an icon or an image file, by value or field.")
    subtitle: Words | None = Key(None, description="The fields on the type line.")
    stats: Words | None = Key(None, description="The fields in the stat row.")
    text: Words | None = Key(None, description="The fields in the text box, above the card's own text.")
    groups: Words | None = Key(
        None, description='Fields that print as one line, such as "{bonus#_num} {bonus#_type}"; # is any number.'
    )
    illustrate: bool = Key(True, description="Draw the symbol that a card's name mentions, if it has no image.")
    back: BackSpec | None = None


class LayoutSpec(LookSpec):
    """Another look for some of the cards."""

    where: FormulaText = Key(description="A card formula that picks them.")


class PrintSpec(LookSpec):
    """How the cards look."""

    layouts: dict[str, LayoutSpec] = Key({}, description="The first whose `where` holds overrides any other key.")

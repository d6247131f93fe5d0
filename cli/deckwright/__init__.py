"""Validate decks, compute card costs and print cards for home-made card games.

The names in `__all__`, and `deckwright.engine`, are the public API; docs/python.md describes them. All else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.2.0"

if TYPE_CHECKING:
    from deckwright.api import *  # noqa: F403
    from deckwright.api import __all__ as __all__
else:
    # The API is loaded on first use, so that the command line imports only what each command needs.
    def __getattr__(name: str) -> Any:
        api = import_module("deckwright.api")
        if name in ("__all__", *api.__all__):
            return getattr(api, name)
        raise AttributeError(f"module 'deckwright' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]

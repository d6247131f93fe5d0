"""The built-in match engines: one folder each, named as a ruleset's `engine` names it."""

import pkgutil
from functools import cache
from importlib import import_module

from deckwright.engine import Engine


@cache
def built_in_engines() -> dict[str, Engine]:
    folders = [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
    return {name.replace("_", "-"): import_module(f"{__name__}.{name}").ENGINE for name in folders}

"""Jinja, set up for templates that are run once for each of many cards."""

import marshal
import operator
import sys
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import Environment, FileSystemLoader, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from deckwright.files.cache import remembered
from deckwright.model.values import show
from deckwright.render.drawing.paint import n
from deckwright.render.faces import colors

FOLDER = Path(__file__).parents[2] / "templates"
# A game's own face is kept beside its ruleset, in a folder of the same name as here.
FOLDERS = (FOLDER, Path(str(files("deckwright.rulesets"))))


class _PlainContext(Context):
    """Jinja asks at every call whether a function wants its context. None here does, and asking is slow."""

    call: Any = operator.call


class _PlainCalls(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Without a loop's variables, which only such a function would read."""
        self.write("environment.call(context, " if self.environment.sandboxed else "context.call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class _BuiltIn(Environment):
    def compile(self, source: Any, *details: Any, **options: Any) -> Any:
        """To compile a face takes as long as to paint a hundred cards with it."""
        compiled = partial(super().compile, source, *details, **options)
        recipe = f"template {sys.version} {jinja2.__version__} {details} {options}"
        return marshal.loads(remembered(lambda: marshal.dumps(compiled()), recipe, source, Path(__file__).read_bytes()))


@cache
def environment(sandboxed: bool = False) -> Environment:
    jinja = (ImmutableSandboxedEnvironment if sandboxed else _BuiltIn)(
        loader=FileSystemLoader(FOLDERS),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_as_printed,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,
    )
    jinja.context_class, jinja.code_generator_class = _PlainContext, _PlainCalls
    jinja.filters |= {"n": n, "show": show, "deep": colors.deep, "darker": colors.darker, "lighter": colors.lighter}
    jinja.filters["readable"] = colors.readable_on_paper
    jinja.filters |= {pick.__name__: _quick(pick, partial(jinja.filters[pick.__name__], jinja)) for pick in (min, max)}
    return jinja


def _quick(pick: Callable[..., Any], usual: Callable[..., Any]) -> Callable[..., Any]:
    """For a list of numbers, which is how a template keeps a length within bounds."""

    def either(values: Any, *arguments: Any, **options: Any) -> Any:
        if type(values) is list and values and type(values[0]) in (int, float) and not options:
            return pick(values)
        return usual(values, *arguments, **options)

    return either


def _as_printed(value: object) -> object:
    return "" if value is None else show(value) if type(value) in (list, dict, Fraction) else value

"""What every command does beyond Typer's own."""

from collections import Counter
from typing import Any

from typer.core import TyperCommand, TyperGroup

from deckwright.commands.console.findings import mention


def _without_python_types(parameters: list[Any]) -> list[Any]:
    """Typer's help would show `<bool>` beside a switch, and `<list[str]>` beside an argument."""
    for parameter in parameters:
        if parameter.param_type_name == "argument" or parameter.is_flag:
            parameter.display_type_rich = lambda ctx: None
    return parameters


def _takes_one(option: Any) -> bool:
    return not option.multiple and not option.is_flag


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """An option that takes one value keeps the last, as scripts may expect; but not in silence."""
        values, _, given = self.make_parser(ctx).parse_args(args=list(args))
        names = [each.opts[0] for each in given if each.param_type_name == "option" and _takes_one(each)]
        for name, flag in (("choose", "--choose"), ("settings", "--set")):
            names += [f"{flag} {pair.partition('=')[0]}" for pair in values.get(name) or []]
        repeated = [] if ctx.resilient_parsing else [name for name, times in Counter(names).items() if times > 1]
        mention([], [f"{name} is given more than once, and only the last counts." for name in repeated])
        return super().parse_args(ctx, args)

    def get_params(self, ctx: Any) -> list[Any]:
        return _without_python_types(super().get_params(ctx))


class Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_python_types(super().get_params(ctx))

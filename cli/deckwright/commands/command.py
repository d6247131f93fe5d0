"""What every command does beyond Typer's own."""

from typing import Any

from typer.core import TyperCommand, TyperGroup


def _without_python_types(parameters: list[Any]) -> list[Any]:
    """Typer's help would show `<bool>` beside a switch, and `<list[str]>` beside an argument."""
    for parameter in parameters:
        if parameter.param_type_name == "argument" or parameter.is_flag:
            parameter.display_type_rich = lambda ctx: None
    return parameters


class Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_python_types(super().get_params(ctx))


class Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_python_types(super().get_params(ctx))

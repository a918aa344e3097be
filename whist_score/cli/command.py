"""How a function becomes a command."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import typer
from typer.core import TyperCommand

F = TypeVar("F", bound=Callable[..., None])


class Declared(NamedTuple):
    function: Callable[..., None]
    help: str
    examples: tuple[str, ...]


# Filled as each module of commands is imported.
REGISTERED: dict[str, Declared] = {}


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Let "-10" be an argument, while "--typo" stays an unknown option."""
        takes_value = {
            name
            for param in self.params
            if param.param_type_name == "option" and not getattr(param, "is_flag", False)
            for name in param.opts
        }
        options: list[str] = []
        arguments: list[str] = []
        rest = iter(args)
        for arg in rest:
            if arg == "--":
                arguments += rest
            elif arg in takes_value:
                if (value := next(rest, None)) is None:
                    return super().parse_args(ctx, [*options, arg])
                options += [arg, value]
            else:
                (options if re.match(r"-[^0-9]", arg) else arguments).append(arg)
        return super().parse_args(ctx, [*options, "--", *arguments])

    def get_help(self, ctx: Any) -> str:
        from whist_score.cli.help import command_help

        return command_help(self, ctx.command_path)


def command(help_text: str, *examples: str) -> Callable[[F], F]:
    """Declare a command. The first sentence of `help_text` is its line in the list."""

    def declare(function: F) -> F:
        REGISTERED[function.__name__.rstrip("_")] = Declared(function, help_text, examples)
        return function

    return declare


def build(name: str) -> Any:
    declared = REGISTERED[name]
    single = typer.Typer(add_completion=False, rich_markup_mode=None)
    single.command(name, cls=Command, help=declared.help, epilog="\n".join(declared.examples))(
        declared.function
    )
    return typer.main.get_command(single)

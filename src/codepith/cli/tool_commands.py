"""Makes a terminal command from a tool's declaration."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from codepith.cli.options import from_here, json_option, resolve_root, root_option
from codepith.tools.core.parameters import MAX_QUERY_CHARS, Parameter, parameters_of
from codepith.tools.core.table import Tool


def command_for(tool: Tool, name: str) -> click.Command:
    parameters = parameters_of(tool.arguments)
    positional = [parameter for parameter in parameters if parameter.positional]

    def run(words: Sequence[str], root: str | None, as_json: bool, **flags: Any) -> int:
        from codepith.cli.running import print_reply, run_tool

        given = {each: flags[_key(each)] for each in parameters if flags[_key(each)] not in (None, ())}
        given |= _place_words(words, parameters, given)
        folder = resolve_root(root)
        arguments = {each.name: _sent(each, value, folder) for each, value in given.items()}
        return print_reply(run_tool(folder, tool.name, arguments), as_json=as_json)

    usage = " ".join(each.name.upper() if each.required else f"[{each.name.upper()}]" for each in positional)
    command = click.Command(
        name,
        callback=run,
        params=[click.Argument(["words"], nargs=-1, metavar=usage), *map(_option, parameters)],
        help=tool.description,
        epilog=f"\b\nExample:\n  codepith {name} {tool.example}".rstrip(),
    )
    return json_option(root_option(command))


def _key(parameter: Parameter) -> str:
    """Its name within click, where a tool's `root` must not meet the command's own."""
    return f"tool_{parameter.field}"


def _takes_stdin(parameter: Parameter) -> bool:
    return not parameter.is_list and (parameter.longest or 0) > MAX_QUERY_CHARS


def _option(parameter: Parameter) -> click.Option:
    """Values stay strings here. The tool checks them, as it does for any caller."""
    flag = "--" + parameter.field.rstrip("_").replace("_", "-")
    names = [*[f"-{parameter.letter}"] * bool(parameter.letter), _key(parameter)]
    has_default = not parameter.required and parameter.default and parameter.type is not bool
    default = ",".join(parameter.default) if has_default and parameter.is_list else parameter.default
    notes = [
        parameter.meaning,
        "Repeatable" * parameter.is_list,
        "- reads standard input" * _takes_stdin(parameter),
        f"Default: {default}" if has_default else "",
    ]
    settings: dict[str, Any] = {"help": ". ".join(filter(None, notes)), "hidden": not parameter.listed}
    if parameter.type is bool:
        flag = f"{flag}/--no-{flag[2:]}" if parameter.default else flag
        return click.Option([flag, *names], is_flag=True, default=None, **settings)
    metavar = "|".join(parameter.choices) or {int: "N", str: "TEXT"}.get(parameter.type, "JSON")
    return click.Option([flag, *names], multiple=parameter.is_list, metavar=metavar, **settings)


def _place_words(
    words: Sequence[str], parameters: Sequence[Parameter], given: Mapping[Parameter, Any]
) -> dict[Parameter, Any]:
    """A list takes all the words left. So does a question, which then needs no quotes."""
    placed: dict[Parameter, Any] = {}
    rest = list(words)
    places = [each for each in parameters if each.positional and (each.is_list or each not in given)]
    places = [each for each in places if each in given] or places
    if len(rest) > 1 and not rest[1].isdecimal():  # Several ranges, and not a path with its start and end.
        places = [each for each in parameters if each.name == "ranges"] or places
    for parameter in places:
        if rest and parameter.is_list:
            placed[parameter], rest = (*given.get(parameter, ()), *rest), []
        elif rest and parameter.name in ("query", "text"):
            placed[parameter], rest = " ".join(rest), []
        elif rest:
            placed[parameter] = rest.pop(0)
    if rest:
        raise click.UsageError(f"Unexpected {rest[0]!r}. Quote a value that holds spaces.")
    return placed


def _sent(parameter: Parameter, value: Any, root: Path) -> Any:
    if value == "-" and _takes_stdin(parameter):
        from codepith.workspace.text import decode

        return decode(sys.stdin.buffer.read()).text.decode()
    if parameter.is_path:
        value = [from_here(each, root) for each in value] if parameter.is_list else from_here(value, root)
    # One value may be a whole JSON array.
    return value[0] if parameter.is_list and len(value) == 1 else value

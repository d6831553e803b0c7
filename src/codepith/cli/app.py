"""Finds the command to run, importing no other, and turns its outcome into an exit status."""

import importlib
import io
import os
import re
import sys
from collections.abc import Sequence

import click

from codepith import __version__
from codepith.cli.options import root_option
from codepith.errors import CodepithError

FOUND, NOTHING, ERROR = 0, 1, 2
_INTERRUPTED, _PIPE_CLOSED = 130, 141

SHORT_NAMES = {"search": "code_search", "show": "get_symbol_context", "grep": "search_code"}

_EXAMPLES = """\b
Examples:
  codepith search "where is the discount applied"
  codepith show Cart.total
  codepith find-references Cart.total --limit 50
  codepith install claude-code

Exit status: 0 found, 1 nothing found, 2 error."""


def _own_commands() -> list[str]:
    entries = os.listdir(os.path.join(os.path.dirname(__file__), "commands"))
    return sorted(entry[:-3] for entry in entries if entry.endswith(".py") and entry[0] != "_")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        from codepith.tools.core.table import tool_names

        return [*_own_commands(), *SHORT_NAMES, *(name.replace("_", "-") for name in tool_names())]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.replace("-", "_")
        if name in _own_commands():
            command: click.Command = importlib.import_module(f"codepith.cli.commands.{name}").command
            return command
        from codepith.cli.tool_commands import command_for
        from codepith.tools.core.table import find_tool, tool_names

        name = SHORT_NAMES.get(name, name)
        return command_for(find_tool(name), cmd_name) if name in tool_names() else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        command = self.get_command(ctx, args[0])
        if command is None and os.path.isdir(args[0]) and not (sys.stdin is None or sys.stdin.isatty()):
            return "serve", self.get_command(ctx, "serve"), args  # As slimdex-mcp is started.
        if command is None:
            from difflib import get_close_matches

            near = " or ".join(get_close_matches(args[0], self.list_commands(ctx)))
            ctx.fail(f"No such command {args[0]!r}.{f' Did you mean {near}?' if near else ''}")
        return args[0], command, args[1:]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from codepith.tools.core.table import all_tools

        sections = {"Commands": [*SHORT_NAMES, *_own_commands()]}
        for tool in all_tools():
            sections.setdefault(f"{tool.group.value} tools", []).append(tool.name.replace("_", "-"))
        for title, names in sections.items():
            commands = [(name, self.get_command(ctx, name)) for name in names]
            rows = [
                (name, each.get_short_help_str(200)) for name, each in commands if each and not each.hidden
            ]
            with formatter.section(title):
                formatter.write_dl(rows)


def _dashed(token: str) -> str:
    """Lets `--pathPrefix` and `--path_prefix` stand for `--path-prefix`."""
    return re.sub("(?<=[a-z])[A-Z]", lambda match: "-" + match[0].lower(), token).replace("_", "-")


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    epilog=_EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": _dashed},
)
@root_option
@click.option("--path", hidden=True)
@click.version_option(__version__, "-V", "--version", message="codepith %(version)s")
@click.pass_context
def _codepith(ctx: click.Context, root: str | None, path: str | None) -> object:
    """Find, read and edit only the code that matters. With no command and a pipe on stdin, serves MCP."""
    ctx.obj = root or path
    if ctx.invoked_subcommand:
        return None
    if sys.stdin is None or sys.stdin.isatty():
        click.echo(ctx.get_help())
        return None
    from codepith.cli.commands.serve import command

    return ctx.invoke(command)


def run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):  # Replies are UTF-8 with `\n`, whatever the console's default.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    try:
        try:
            with _codepith.make_context("codepith", list(arguments)) as ctx:
                status = _codepith.invoke(ctx)
        except click.exceptions.Exit as stop:
            status = stop.exit_code
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        return ERROR
    except (KeyboardInterrupt, click.Abort):
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or the flush at exit fails again.
        return _PIPE_CLOSED
    except (CodepithError, OSError) as error:
        print(error, file=sys.stderr)
        return ERROR
    except Exception as bug:  # Python's own status for it, 1, would read as "nothing found".
        sys.excepthook(type(bug), bug, bug.__traceback__)
        return ERROR
    return status if isinstance(status, int) else FOUND

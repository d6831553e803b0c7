"""Colour and progress bars. Used only when a person is watching."""

import re
from itertools import groupby
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_CODE = re.compile(r"(\d+:)( .*|)")
_PLACE = re.compile(r"([^\s:,]+)(:\d+(?:[:-]\d+)?|(?=, \d+ lines?,))")
_ASIDE = re.compile(r"possible|partial|showing |left out|cut |warning|weak|too long")
_CONTROLS = {code: "\ufffd" for code in (*range(32), *range(127, 160)) if chr(code) not in "\t\n"}


def print_highlighted(text: str) -> None:
    from rich.console import Console
    from rich.syntax import Syntax
    from rich.text import Text

    console = Console(soft_wrap=True, highlight=False)
    path = ""
    # Source may hold escape sequences, which must not drive the terminal.
    for is_code, run in groupby(
        text.translate(_CONTROLS).split("\n"), lambda line: bool(_CODE.fullmatch(line))
    ):
        if is_code:
            numbers, _, codes = zip(*(line.partition(":") for line in run), strict=True)
            code = "\n".join(codes)
            syntax = Syntax("", Syntax.guess_lexer(path), theme="ansi_dark", background_color="default")
            for number, line in zip(numbers, syntax.highlight(code).split(allow_blank=True), strict=False):
                console.print(Text.assemble((f"{number}:", "dim"), line))
            continue
        for line_text in run:
            styled = Text(line_text, "yellow" if _ASIDE.match(line_text) else "")
            if place := _PLACE.match(line_text):
                path = place[1]
                styled.stylize("bold magenta", *place.span(1))
                styled.stylize("green", *place.span(2))
            console.print(styled)


class ProgressBars:
    """Draws on stderr from the first report on, and clears itself when closed."""

    def __init__(self) -> None:
        self._display: Progress | None = None
        self._tasks: dict[str, TaskID] = {}

    def __call__(self, activity: str, done: int, total: int) -> None:
        if self._display is None:
            from rich import console, progress

            columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
            self._display = progress.Progress(*columns, console=console.Console(stderr=True), transient=True)
            self._display.start()
        if activity not in self._tasks:
            self._tasks[activity] = self._display.add_task(activity)
        self._display.update(self._tasks[activity], completed=done, total=total or None)

    def close(self) -> None:
        if self._display:
            self._display.stop()

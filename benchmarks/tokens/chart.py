"""Draws facts found against tokens as an SVG that needs no script, font or style sheet from elsewhere."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_WIDTH, _HEIGHT = 720, 400
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 690, 76, 344
_COLOURS = ("#0b62c4", "#b45309", "#7c3aed", "#4b5563")


class Point(NamedTuple):
    """Tokens a task and the share of facts: after the first step, and at the end."""

    tool: str
    first_tokens: float
    first_share: float
    tokens: float
    share: float


def chart(points: Sequence[Point], tasks: int) -> str:
    least, most = min(each.first_tokens for each in points) / 1.3, max(each.tokens for each in points) * 1.5

    def x(tokens: float) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * math.log(tokens / least) / math.log(most / least):.1f}"

    def y(share: float, lower: int = 0) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * share + lower:.1f}"

    def text(
        at_x: object, at_y: object, words: str, anchor: str = "middle", more: str = 'fill="#374151"'
    ) -> str:
        return f'<text x="{at_x}" y="{at_y}" text-anchor="{anchor}" {more}>{words}</text>'

    title = f"Facts found against tokens spent, on {tasks} tasks"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" width="{_WIDTH}" height="{_HEIGHT}"'
        ' font-family="Helvetica, Arial, sans-serif" font-size="13" role="img">',
        f"<title>{title}</title>",
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="6" fill="#fff"/>',
        text(16, 26, title, "start", 'font-size="16" font-weight="bold" fill="#111827"'),
        text(
            16,
            45,
            "Hollow: after the tool's first step. Solid: after reading whole files for the rest.",
            "start",
        ),
        text(
            (_LEFT + _RIGHT) // 2,
            _HEIGHT - 14,
            "tokens a task, in both directions, schemas included (log scale)",
        ),
    ]
    for share in (0, 0.25, 0.5, 0.75, 1):
        parts.append(f'<path d="M{_LEFT} {y(share)}H{_RIGHT}" stroke="#e5e7eb"/>')
        parts.append(text(_LEFT - 8, y(share, 4), f"{share:.0%}", "end"))
    for tokens in (step * 10**power for power in range(1, 7) for step in (1, 2, 5)):
        if least <= tokens <= most:
            parts.append(f'<path d="M{x(tokens)} {_TOP}V{_BOTTOM}" stroke="#e5e7eb"/>')
            parts.append(text(x(tokens), _BOTTOM + 18, f"{tokens:,}"))
    for point, colour in zip(points, _COLOURS, strict=False):
        start, end = (x(point.first_tokens), y(point.first_share)), (x(point.tokens), y(point.share))
        parts += [
            f'<path d="M{" ".join(start)}L{" ".join(end)}" stroke="{colour}" stroke-width="1.5"/>',
            f'<circle cx="{start[0]}" cy="{start[1]}" r="5" fill="#fff" stroke="{colour}" stroke-width="2"/>',
            f'<circle cx="{end[0]}" cy="{end[1]}" r="6" fill="{colour}"/>',
            text(start[0], y(point.first_share, 22), point.tool, more=f'font-weight="bold" fill="{colour}"'),
        ]
    return "\n".join([*parts, "</svg>\n"])

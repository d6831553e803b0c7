"""A strict parser, for edits. The grammar accepts a key that is set twice."""

import re
import tomllib

from codepith.syntax.parsing import SyntaxProblem


def loads(text: str) -> SyntaxProblem | None:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        if place := re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", str(error)):
            return SyntaxProblem(int(place[2]), int(place[3]), place[1])
        return SyntaxProblem(text.count("\n") + 1, 1, str(error))
    return None


CHECKS = (loads,)

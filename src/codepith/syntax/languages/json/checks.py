"""A strict parser, for edits. A file that already has comments is judged by the grammar instead."""

import json

from codepith.syntax.parsing import SyntaxProblem


def loads(text: str) -> SyntaxProblem | None:
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        return SyntaxProblem(error.lineno, error.colno, error.msg)
    except RecursionError:
        return SyntaxProblem(1, 1, "nested too deeply")
    return None


CHECKS = (loads,)

"""Python's own parser, for edits. The grammar accepts most indentation errors. Nothing is executed."""

import ast
import warnings

from codepith.syntax.parsing import SyntaxProblem


def _compile(text: str, flags: int) -> SyntaxProblem | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "<edit>", "exec", flags, dont_inherit=True)
    except SyntaxError as error:
        return SyntaxProblem(error.lineno or 1, error.offset or 1, error.msg)
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxProblem(1, 1, str(error) or "nested too deeply")
    return None


def compiles(text: str) -> SyntaxProblem | None:
    """Also finds a `return` outside a function, or a parameter named twice."""
    return _compile(text, 0)


def parses(text: str) -> SyntaxProblem | None:
    return _compile(text, ast.PyCF_ONLY_AST)


CHECKS = (compiles, parses)

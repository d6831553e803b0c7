"""What a language's optional checks.py knows beyond its grammar."""

import importlib
import os
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from codepith.syntax.parsing import SyntaxProblem
from codepith.syntax.registry import LANGUAGES_FOLDER

ExactCheck = Callable[[str], SyntaxProblem | None]


class LanguageChecks(NamedTuple):
    """A checks.py sets these by their names in capitals."""

    checks: Sequence[ExactCheck] = ()  # The language's own parsers, strictest first.
    names_file_after_type: bool = False
    shares_names_in_folder: bool = False  # Files of one folder see each other without imports.


@cache
def checks_of(language: str) -> LanguageChecks:
    if not os.path.isfile(os.path.join(LANGUAGES_FOLDER, language, "checks.py")):
        return LanguageChecks()
    module = importlib.import_module(f"codepith.syntax.languages.{language}.checks")
    return LanguageChecks._make(
        (getattr(module, name.upper(), value) for name, value in LanguageChecks()._asdict().items())
    )

"""Temporary alias: use `spec_of(language).calls`."""

from codepith.syntax.spec import Calls, spec_of

Convention = Calls


def convention_of(language: str) -> Calls:
    return spec_of(language).calls

"""Stub files: each language's declarations of its common library types, as `stubs.*` in its folder."""

import os
from functools import cache

from codepith.model import NOT_INDEXED, File, Origin
from codepith.syntax.registry import detect_language
from codepith.syntax.spec import LANGUAGES_FOLDER, spec_of


@cache
def stub_files(language: str) -> tuple[File, ...]:
    """Those that serve a language: its own, then its family's."""
    found = []
    for owner in dict.fromkeys((language, spec_of(language).family)):
        folder = os.path.join(LANGUAGES_FOLDER, owner)
        for name in (each for each in os.listdir(folder) if each.startswith("stubs.")):
            written_in = detect_language(name, b"") or owner
            found.append(File(NOT_INDEXED, os.path.join(folder, name), written_in, origin=Origin.STUB))
    return tuple(found)

"""What a file is for, judged by its path and its first lines. Search puts source first."""

import re
from enum import IntEnum

from codepith.syntax.registry import language_named


class Role(IntEnum):
    """Also the order in which files are embedded."""

    SOURCE = 0
    DOCS = 1
    EXAMPLE = 2
    DATA = 3  # Settings, markup, style sheets and translations.
    GENERATED = 4
    VENDORED = 5
    TEST = 6


_HEADER_BYTES = 500
_VENDORED = re.compile(r"(?:^|/)_?(?:vendor(?:ed|s)?|third[_-]?party|3rd[_-]?party|deps|pods)/")
# Not below `java/` and its kin, where `com/example/` is only a package's name.
_EXAMPLE = re.compile(
    r"^(?:(?!(?:java|kotlin|scala|com|org)/)[^/]+/)*?"
    r"_?(?:examples?|samples?|demos?|bench(?:es|marks?)?|playground|docs?(?:[_-]src)?|[^/]+[ -]example)/"
)
_GENERATED_PATH = re.compile(
    r"(?:^|/)_*generated_*/|[._](?:pb2?|pb2_grpc|g|gen|generated|designer|min)\.\w+$"
)
_GENERATED_HEADER = re.compile(
    rb"^\W*@generated|^\W+(?:this (?:file|code) (?:is|was|has been) |code )?"
    rb"(?:auto-?|automatically )?generated (?:by|from|with|using|automatically|file|code)"
    rb"|^\W+(?:this (?:file|code) (?:is|was) )?auto-?generated|generated.*do not (?:edit|modify)",
    re.MULTILINE,
)
_PROSE = re.compile(
    r"(?<!cmakelists)(?<!requirements)\.(?:md|mdx|markdown|rst|txt|adoc|asciidoc|rdoc|org|tex|pod)$"
    r"|(?:^|/)(?:readme|change(?:s|log)|news|history|authors|contributors|licen[sc]e|copying|notice)[^/.]*$"
)
_CATALOGUES = (".po", ".pot", ".xlf", ".xliff", ".resx", ".strings", ".arb")
# `lang/de/auth.php`, `locales/pt-BR.ts`: one file for each language, all with the same keys. Not `lang/go/`.
_TRANSLATION = re.compile(
    r"(?:^|/)(?:lang(?:uage)?s?|_?locales?|i18n|l10n|translations?)/(?:[^/]+/)?"
    r"(?!go|js|ts|py|rb|rs|sh|kt|hs|db|io|ir|ui|vm)[a-z]{2}(?:[_-][a-z0-9]{2,9}){0,2}(?:/[^/]+|\.\w+)$"
    r"|(?:^|/)(?:_?locales?|i18n|l10n|translations?)/[^/]+\.(?:json|ya?ml|toml|properties)$"
)
_DATA = re.compile(
    r"(?:^|/)\.[^/]*$|\.(?:json[c5l]?|geojson|ya?ml|toml|ini|cfg|conf|properties|[ct]sv|log|map|snap|ipynb"
    r"|plist|pbxproj|resx|strings|api|html?|diff|patch|\d)$"
)


def is_translation(path: str) -> bool:
    lowered = path.lower()
    return lowered.endswith(_CATALOGUES) or _TRANSLATION.search(lowered) is not None


def role_of(path: str, text: bytes, language: str, is_test: bool) -> Role:
    lowered = path.lower()
    if is_test:
        return Role.TEST
    if _VENDORED.search(lowered):
        return Role.VENDORED
    if is_translation(path):
        return Role.DATA
    spec = language_named(language)
    if spec is None or not spec.is_code:
        if _PROSE.search(lowered):
            return Role.DOCS
        # Code in a language without a grammar is still source.
        if spec is not None or _DATA.search(lowered):
            return Role.DATA
    header = text[:_HEADER_BYTES].lower()
    if _GENERATED_PATH.search(lowered) or (b"generated" in header and _GENERATED_HEADER.search(header)):
        return Role.GENERATED
    return Role.EXAMPLE if _EXAMPLE.search(lowered) else Role.SOURCE

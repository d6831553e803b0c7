import json

import pytest

from codepith.workspace.settings import load_settings
from tests.systems import link
from tests.trees import write


def test_defaults(root):
    settings = load_settings(root, {})
    assert (settings.profile, settings.watch, settings.pretty, settings.dedupe) == ("lean", True, False, True)
    assert (settings.max_file_bytes, settings.sources, settings.warnings) == (2_000_000, (), ())


@pytest.mark.parametrize(
    ("files", "environ", "profile"),
    [
        ({".slimdex.json": "{}"}, {}, "full"),
        ({".codesearchignore": "x"}, {}, "full"),
        ({}, {"SLIMDEX_ROOT": "."}, "full"),
        ({}, {"SLIMDEX_PROFILE": "lean"}, "lean"),
        ({".slimdex.json": "{}", "codepith.toml": 'profile = "lean"'}, {}, "lean"),
        ({"codepith.toml": 'profile = "lean"'}, {"CODEPITH_PROFILE": "full"}, "full"),
        ({}, {"SLIMDEX_PROFILE": "full", "CODEPITH_PROFILE": "lean"}, "lean"),
    ],
)
def test_profile(root, files, environ, profile):
    write(root, files)
    assert load_settings(root, environ).profile == profile


def test_variables(root):
    settings = load_settings(
        root,
        {"SLIMDEX_TERSE": "0", "SLIMDEX_NO_DEDUPE": "1", "CODEPITH_WATCH": "0", "SLIMDEX_PARSER": "regex"},
    )
    assert (settings.pretty, settings.dedupe, settings.watch, settings.warnings) == (True, False, False, ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_merge_in_any_encoding(root, encoding):
    files = {
        ".slimdex.json": json.dumps({"maxFileBytes": 400_000, "extensions": ["XML"]}, indent=1),
        ".codesearchrc.json": json.dumps({"maxFileSizeKb": 300, "batchSize": 50}, indent=1),
        "codepith.toml": 'max_file_bytes = 500_000\n[languages]\ninc = "PHP"\n',
    }
    write(root, {name: text.replace("\n", "\r\n").encode(encoding) for name, text in files.items()})
    settings = load_settings(root, {})
    assert (settings.max_file_bytes, settings.batch_size) == (307_200, 50)
    assert (settings.search_suffixes, settings.languages, settings.warnings) == (
        (".xml",),
        {".inc": "php"},
        (),
    )


@pytest.mark.parametrize(
    ("name", "text", "warning"),
    [
        (".slimdex.json", "{", ".slimdex.json was not used: invalid JSON: Expecting property name"),
        (".slimdex.json", "[]", ".slimdex.json was not used: it must hold one JSON object"),
        (
            ".slimdex.json",
            '{"ignoreDirs": "x"}',
            ".slimdex.json: ignoreDirs must be a list of strings, not 'x'",
        ),
        (
            ".slimdex.json",
            '{"ignoreDir": []}',
            ".slimdex.json: unknown key 'ignoreDir'; the keys are ignoreDirs,",
        ),
        (
            ".codesearchrc.json",
            '{"batchSize": true}',
            ".codesearchrc.json: batchSize must be a positive number",
        ),
        (
            ".codesearchrc.json",
            '{"batchSize": NaN}',
            ".codesearchrc.json: batchSize must be a positive number",
        ),
        ("codepith.toml", "x = ", "codepith.toml was not used: invalid TOML"),
        (
            "codepith.toml",
            'model = "a/b"',
            "codepith.toml: a repository's files cannot set model; set CODEPITH_M",
        ),
        ("codepith.toml", 'store = "s3://b"', "codepith.toml: a repository's files cannot set store"),
    ],
)
def test_mistakes_are_warnings(root, name, text, warning):
    write(root, {name: text})
    settings = load_settings(root, {})
    assert [found[: len(warning)] for found in settings.warnings] == [warning]
    assert (settings.model, settings.store, settings.exclude, settings.batch_size) == ("", "", (), 64)


def test_a_link_out_is_not_read(root):
    write(root.parent, {"other.toml": "max_cards = 1"})
    link(root / "codepith.toml", root.parent / "other.toml")
    settings = load_settings(root, {})
    assert settings.max_cards == 200_000
    assert settings.warnings == ("codepith.toml was not used: it links to a file outside the root",)

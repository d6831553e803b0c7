"""The language specs, and the errors that a mistake in one gives."""

import pytest

from codepith.errors import UserError
from codepith.syntax import spec
from codepith.syntax.schema import SpecError, validate
from codepith.syntax.spec import language_names, spec_of


@pytest.fixture
def write_spec(tmp_path, monkeypatch):
    """Makes `tmp_path` the folder of languages."""

    def forget():
        for cached in (language_names, spec_of, spec._halves, spec._tables):
            cached.cache_clear()

    def write(language, text):
        (tmp_path / language).mkdir()
        (tmp_path / language / "spec.toml").write_text(text)
        forget()

    monkeypatch.setattr(spec, "LANGUAGES_FOLDER", str(tmp_path))
    yield write
    forget()


@pytest.mark.parametrize("language", language_names())
def test_every_spec_is_valid(language):
    validate(spec_of(language))
    for injection in spec_of(language).parsing.injections:
        assert {injection.language, *injection.dialects.values()} <= set(language_names())


MISTAKES = {
    'extentions = [".z"]': "extentions is not a key. Did you mean extensions?",
    "embedding = true": "embedding is not a key. Did you mean types.embedding?",
    'extends = "zog"': "extends names no language. Did you mean zig?",
    "[tipes]": "[tipes] is not a table. Did you mean types?",
    "[types]\nembeding = true": "types.embeding is not a key. Did you mean embedding?",
    '[types]\nstatic = "yes"': "types.static must be true or false, not 'yes'.",
    "[symbols]\ndepth = true": "symbols.depth must be an integer, not True.",
    '[methods]\nconstructors = "init"': "methods.constructors must be an array, not 'init'.",
    "[methods]\nconstructors = [1]": "methods.constructors[0] must be a string, not 1.",
    'block_comments = [["/*"]]': "block_comments[0] must have 2 items, not 1.",
    '[types]\nextensible = "pakage"': (
        "types.extensible is 'pakage', not one of package, project. Did you mean package?"
    ),
    '[library.special_calls]\nkast = ["as"]': (
        "library.special_calls has a key that is 'kast', not one of super, type, cast, same. Did you mean cast?"
    ),
    "[visibility]\nprivate = '(a'": (
        "visibility.private is not a valid regex: missing ), unterminated subpattern at position 0."
    ),
    "types.static = true": "types must be written as a [table], after the other keys.",
    "sniff.z.pattern = '*'": "sniff.z.pattern is not a valid regex: nothing to repeat at position 0.",
    "[[parsing.masks]]\npatern = 'a'": "parsing.masks[0].patern is not a key. Did you mean pattern?",
    "[[parsing.masks]]\nreplacement = 'a'": "parsing.masks[0].pattern is missing.",
    "is_code = true\n\n[types]\nstatic = yes\n": "Invalid value (at line 4, column 10)",
}


@pytest.mark.parametrize(("text", "message"), MISTAKES.items())
def test_a_mistake_is_named(write_spec, text, message):
    write_spec("zig", text)
    with pytest.raises(SpecError) as raised:
        validate(spec_of("zig"))
    assert str(raised.value) == f"zig/spec.toml: {message}"


def test_keys_are_inherited_one_by_one_but_claims_are_not(write_spec):
    write_spec("base", 'extensions = [".b"]\nline_comments = ["#"]\n[types]\nstatic = true\nembedding = true')
    write_spec("dialect", 'extends = "base"\n[types]\nembedding = false')
    dialect = spec_of("dialect")
    assert (dialect.family, dialect.line_comments, dialect.extensions) == ("base", ("#",), ())
    assert (dialect.types.static, dialect.types.embedding) == (True, False)


def test_plain_text_has_the_defaults_and_an_unknown_language_has_no_spec():
    assert (spec_of("").types.static, spec_of("").symbols.depth) == (False, 150)
    with pytest.raises(UserError, match="no language named 'cobol'"):
        spec_of("cobol")


def test_a_spec_is_read_only():
    with pytest.raises(AttributeError, match="read-only"):
        spec_of("go").types.static = False

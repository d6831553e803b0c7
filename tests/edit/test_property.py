"""An edit is refused and changes nothing, or changes only its span and adds no error. Undo restores all.

Syntax is judged by each language's own parser.
"""
# ruff: noqa: E501

import codecs
import os
import random
from typing import NamedTuple

import pytest

from benchmarks.edit_damage import damaged
from benchmarks.edit_judges import accepted, has_judge
from codepith import CodepithError


class Sample(NamedTuple):
    """Tabs stand for one step of indentation. A line that starts with `|` is inside a string."""

    path: str
    above: str
    below: str
    depth: int
    bodies: list[str]


SAMPLES = {
    "python": Sample(
        "a.py",
        "# café\nclass Box:\n\tdef first(self):\n\t\treturn 'é'\n\n",
        "\n\n\tdef last(self):\n\t\treturn 2\n",
        1,
        [
            "def target(self):\n\treturn 1",
            "def target(self, a,\n\t\tb=2):\n\tif a:\n\t\treturn ['ü', b]\n\treturn None",
            "async def target(self):\n\ttext = '''a\n|  b\n|'''\n\tfor c in text:\n\t\tyield c",
        ],
    ),
    "typescript": Sample(
        "a.ts",
        "// café\nexport class Box {\n\tfirst() { return 'é'; }\n\n",
        "\n\n\tlast(): number {\n\t\treturn 2;\n\t}\n}\n",
        1,
        [
            "target(): number {\n\treturn 1;\n}",
            "target<T>(a: T[], b = 2) {\n\tif (a.length) {\n\t\treturn ['ü', b];\n\t} else {\n\t\treturn /}/;\n\t}\n}",
            "async target() {\n\tconst text = `a\n|  b\n|`;\n\tfor (const c of text) await this.use({ c });\n}",
        ],
    ),
    "go": Sample(
        "a.go",
        'package p\n\n// café\nfunc first() string { return "é" }\n\n',
        "\n\nfunc last() int {\n\treturn 2\n}\n",
        0,
        [
            "func target() int {\n\treturn 1\n}",
            'func target(a []int, b int) (string, error) {\n\tif len(a) > b {\n\t\treturn "ü", nil\n\t} else {\n\t\tb++\n\t}\n\treturn "", nil\n}',
            "func target() {\n\ttext := `a\n|  b\n|`\n\tfor _, c := range text {\n\t\tgo use(c)\n\t}\n}",
        ],
    ),
    "java": Sample(
        "Box.java",
        '// café\nclass Box {\n\tString first() { return "é"; }\n\n',
        "\n\n\tint last() {\n\t\treturn 2;\n\t}\n}\n",
        1,
        [
            "int target() {\n\treturn 1;\n}",
            'public <T> String target(T[] a, int b) {\n\tif (a.length > b) {\n\t\treturn "ü";\n\t} else {\n\t\treturn null;\n\t}\n}',
            'void target() {\n\tString text = """\n|  b\n|""";\n\tfor (char c : text.toCharArray()) use(c);\n}',
        ],
    ),
}
STORAGE = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"", "latin-1"),
]


def laid_out(code, step, depth=0):
    lines = code.replace("\t", step).split("\n")
    return "\n".join(line[1:] if line.startswith("|") else step * depth + line for line in lines)


def with_line_ends(text, ends, rng):
    # A CR before the next line's LF would be one line end, so mixing leaves it out.
    return "".join(rng.choice(ends) if character == "\n" else character for character in text)


def unified(text):
    return text.replace("\r\n", "\n").replace("\r", "\n")


@pytest.mark.parametrize("language", SAMPLES)
def test_random_edits(root, project, language):
    if not has_judge(language) and os.environ.get("CI") != "true":
        pytest.skip(f"no parser for {language} is installed")
    rng, sample = random.Random(int(os.environ.get("CODEPITH_TEST_SEED", "5"))), SAMPLES[language]
    path = root / sample.path
    written, refused = [], 0
    for _ in range(100):
        bom, encoding = rng.choice(STORAGE)
        step, ends = rng.choice(["\t", "  ", "    "]), rng.choice([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"]])
        old, new = rng.sample(sample.bodies, 2)
        parts = (
            laid_out(sample.above, step),
            laid_out(old, step, sample.depth),
            laid_out(sample.below, step),
        )
        above, inside, below = (with_line_ends(part, ends, rng) for part in parts)
        below = rng.choice([below, below.rstrip()])
        head, tail = bom + above.encode(encoding), below.encode(encoding)
        before = head + inside.encode(encoding) + tail
        path.write_bytes(before)

        sent_step = rng.choice([step, "    " if step == "\t" else "\t"])
        body, is_good = laid_out(new, sent_step, rng.choice([0, 1, 2])), rng.random() < 0.4
        try:
            reply = project.call(
                "replace_symbol", name="target", body=body if is_good else damaged(body, rng)
            )
        except CodepithError:
            assert not is_good, body
            assert path.read_bytes() == before
            refused += 1
            continue
        after = path.read_bytes()
        assert after.startswith(head) and after.endswith(tail)
        span = after[len(head) : -len(tail)].decode(encoding)
        if is_good:
            assert unified(span) == laid_out(new, step, sample.depth)
        if len(ends) == 1:
            assert span == unified(span).replace("\n", ends[0])
        written.append(unified(above + span + below).encode())
        if reply.data["undo"]:
            project.call("undo_edit")
        assert path.read_bytes() == before
    assert refused > 20 and len(written) > 30
    verdicts = accepted(language, [*written, b"} broken ("])
    assert not verdicts.pop(), "the judge accepts anything"
    assert [text.decode() for text, is_valid in zip(written, verdicts, strict=True) if not is_valid] == []

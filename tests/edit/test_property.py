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
from tests.edit.slips import hash_of, tree_of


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


def random_edit(rng, lines, free):
    """One edit of some lines that no other has touched, and what it makes of them."""
    start = free.pop(rng.randrange(len(free)))
    old = lines[start : start + rng.randint(0, 2)]
    new = [f"# {rng.choice(['ü', 'x'])} {rng.random()}" for _ in range(rng.randint(not old, 3))]
    sent = "".join(line + rng.choice(["\n", "\r\n"]) for line in new)
    if old and rng.random() < 0.5:
        edit = {"old": "".join(line + rng.choice(["\n", "\r\n"]) for line in old), "new": sent}
    else:
        edit = {"start": start + 1, "end": start + len(old), "new": sent}
    return edit, slice(start, start + len(old)), new


def test_random_mixes_of_text_lines_imports_and_files(root, project):
    rng = random.Random(int(os.environ.get("CODEPITH_TEST_SEED", "5")))
    for _ in range(60):
        (bom, encoding), path = rng.choice(STORAGE), rng.choice(["a.py", "a.txt"])
        ends = rng.choice([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"]])
        lines = ["import os", *(f"V{number} = 'café {number}'" for number in range(12)), "LAST = 0"]
        stored = [line + rng.choice(ends) for line in lines]
        stored[-1] = rng.choice([stored[-1], lines[-1]])
        raw, doomed = bom + "".join(stored).encode(encoding), rng.randbytes(20)
        (root / path).write_bytes(raw)
        (root / "doomed").write_bytes(doomed)
        before, free = tree_of(root), [1, 4, 7, 10]
        chosen = [random_edit(rng, lines, free) for _ in range(rng.randint(1, 4))]
        edits = [{"path": path, "hash": hash_of(raw), **edit} for edit, _, _ in chosen]
        expected = list(stored)
        for _, span, new in sorted(chosen, key=lambda each: -each[1].start):
            expected[span] = [line + "\n" for line in new]
        if path == "a.py" and rng.random() < 0.5:
            edits.append({"path": path, "imports": ["import re"]})
            expected.insert(1, "import re\n")
        body = rng.choice(["", "\ufeff"]) + "é = 1\n".replace("\n", ends[0]) * rng.randint(0, 2)
        edits.append({"path": "p/q/new.py", "create": True, "body": body})
        edits.append({"path": "doomed", "delete": True, "hash": hash_of(doomed)})
        if rng.random() < 0.2:
            with pytest.raises(CodepithError, match="is not in"):
                project.call("replace_symbol", edits=[*edits, {"path": path, "old": "absent", "new": ""}])
            assert tree_of(root) == before
            continue

        project.call("replace_symbol", edits=edits)
        after = tree_of(root)
        assert after["p/q/new.py"] == body.encode() and "doomed" not in after
        assert after[path].startswith(bom)
        text = after[path][len(bom) :].decode(encoding)
        assert unified(text) == "".join(map(unified, expected))
        assert all(line in text for line in expected if line in stored), (
            "a line outside the edits has changed"
        )
        if len(ends) == 1:
            assert text == unified(text).replace("\n", ends[0])
        project.call("undo_edit")
        assert tree_of(root) == before

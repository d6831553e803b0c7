"""Reading frames out of text, and paths from other machines."""

import pytest

from codepith.search.traces.frames import Frame, function_name, read_traces
from codepith.workspace.foreign_paths import local_counterpart
from codepith.workspace.workspace import Workspace
from tests.trees import write


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        ('  File "/my app/a.py", line 3, in f\r\n    g(1)\r\n', Frame("/my app/a.py", 3, "f", "g(1)")),
        ('  File "C:\\app\\a.py", line 3, in <module>\nKeyError', Frame("C:\\app\\a.py", 3, "<module>")),
        ("shop/a.py:3: in f\n    g(1)", Frame("shop/a.py", 3, "f", "g(1)")),
        ("~/x/a.py in f(b)\n      2\n----> 3     g(1)\n", Frame("~/x/a.py", 3, "f", "g(1)")),
        ("File ~/x/a.py:3, in A.f(b)\n      2 h\n--> 3     g(1)\n", Frame("~/x/a.py", 3, "A.f", "g(1)")),
        ("    at async Cart.total (file:///app/a.mjs:3:9)", Frame("file:///app/a.mjs", 3, "Cart.total")),
        ("    at GET (/app/(shop)/[id]/route.ts:3:9)", Frame("/app/(shop)/[id]/route.ts", 3, "GET")),
        ("    at /app/a.js:3:9", Frame("/app/a.js", 3)),
        ("m/ui.(*h).put(0x1, {0x2, 0x3})\n\t/src/ui/h.go:3 +0x1d", Frame("/src/ui/h.go", 3, "m/ui.(*h).put")),
        ("\tat app//com.x.A$B.f(A.java:3)", Frame("com/x/A.java", 3, "com.x.A$B.f")),
        ("  9: shop::Cart::total\n      at ./src/a.rs:3:70", Frame("./src/a.rs", 3, "shop::Cart::total")),
        ("   at X.A.F(Int32 n) in /src/A.cs:line 3", Frame("/src/A.cs", 3, "X.A.F")),
        ("app/a.rb:3:in 'block in A#ok?'", Frame("app/a.rb", 3, "block in A#ok?")),
        ("#0 /var/www/A.php(3): B->g()", Frame("/var/www/A.php", 3)),
        ("thrown in /var/www/A.php on line 3", Frame("/var/www/A.php", 3)),
        ("error[E0308]: mismatched types\n --> src/a.rs:3:5", Frame("src/a.rs", 3)),
        ("src/a.ts(3,5): error TS2322", Frame("src/a.ts", 3)),
        ("[ERROR] /ci/A.java:[3,5] cannot find symbol", Frame("/ci/A.java", 3)),
        ("see https://example.org/o/r/blob/main/a.py#L3-L9.", Frame("//example.org/o/r/blob/main/a.py", 3)),
    ],
)
def test_one_frame(text, frame):
    assert read_traces(text) == [[frame]]


def test_the_innermost_frame_and_the_cause_come_first():
    def lines(text):
        return [[frame.line for frame in trace] for trace in read_traces(text)]

    python = (
        'Traceback (most recent call last):\n  File "a.py", line {}, in f\n  File "a.py", line {}, in g\n'
    )
    assert lines(python.format(1, 2) + "During handling…\n" + python.format(3, 4)) == [[2, 1], [4, 3]]
    java = "\tat A.f(A.java:{})\n\tat A.g(A.java:{})\n"
    assert lines(java.format(1, 2) + "Caused by: X\n" + java.format(3, 4)) == [[3, 4], [1, 2]]


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ("m/ui.(*handler).update.func1.2", "update"),
        ("shop::Cart::total::{{closure}}::h0123456789abcdef", "total"),
        ("com.x.Cart.lambda$pay$0", "pay"),
        ("com.x.Cart$Line.<init>", "Line"),
        ("block (2 levels) in Cart#ok?", "ok?"),
        ("<module>", ""),
    ],
)
def test_function_names(printed, name):
    assert function_name(printed) == name


@pytest.mark.parametrize(
    ("given", "path"),
    [
        ("/app/src/a.py", "src/a.py"),
        ("C:\\ci\\src\\a.py", "src/a.py"),
        ("/app/other/a.py", "a.py"),
        ("/app/src/b.py", None),
        ("/app/.venv/lib/python3.12/site-packages/src/a.py", None),
        ("/usr/lib/python3.12/a.py", None),
        ("/app/node_modules/x/src/a.py", None),
    ],
)
def test_a_foreign_path_means_its_longest_ending_in_the_project(root, given, path):
    write(root, {"a.py": "", "src/a.py": ""})
    assert local_counterpart(Workspace(root), given) == path

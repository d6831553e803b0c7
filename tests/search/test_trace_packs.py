"""A pasted trace or compiler error, with another machine's paths, leads in one pack to the lines that it names."""

import re
from textwrap import dedent

import pytest

from codepith.search.pack.statements import by_urgency, statements_in
from tests.trees import write


def padded(text, statement):
    """Each `PAD` becomes 150 lines, so that no function fits a pack whole."""
    return re.sub(r"(?m)^( *)PAD\n", lambda found: f"{found[1]}{statement}\n" * 150, dedent(text))


SHOP = {
    "src/shop/cart.py": padded(
        """
        def total(lines):
            PAD
            for line in lines:
                charge(
                    line.price * line.count,
                )
            PAD
        """,
        "audit('a step of no interest')",
    ),
    "src/shop/views.py": "from shop.cart import total\n\n\ndef checkout(request):\n    return total(request.lines)\n",
    "src/shop/base.py": "def inner(request):\n    return None\n",
    "manage.py": "import shop\n\nshop.serve()\n",
    "web/src/cart.js": padded(
        """
        class Cart {
          total(lines) {
            PAD
            return lines.map((line) => {
              return line.price.amount;
            });
          }
        }
        async function checkout() {
          new Cart().total([{}]);
        }
        """,
        "audit('a step of no interest');",
    ),
    "ui/handler.go": padded(
        """
        package ui

        func (h *handler) update(key string) {
            PAD
            h.counts[key] = 1
        }
        """,
        'audit("a step of no interest")',
    ),
    "api/handler.go": "package api\n\nfunc (h *handler) update(key string) {\n}\n",
    "main.go": "package main\n\nfunc main() {\n    ui.Serve()\n}\n",
    "core/src/main/java/com/shop/Cart.java": padded(
        """
        package com.shop;
        class Cart {
            int first() {
                PAD
                return lines.get(0);
            }
            void pay() {
                charge(first());
            }
        }
        """,
        'audit("a step of no interest");',
    ),
    "core/src/main/java/com/shop/ArrayList.java": "package com.shop;\nclass ArrayList {\n    void get() {}\n}\n",
    "engine/src/cart.rs": padded(
        """
        impl Cart {
            fn total(&self, prices: &[i32]) -> i32 {
                PAD
                prices[2]
            }
        }
        """,
        'audit("a step of no interest");',
    ),
    "engine/src/main.rs": "fn main() {\n    Cart.total(&[]);\n}\n",
}
PYTHON = """Traceback (most recent call last):
  File "/app/manage.py", line 3, in <module>
    shop.serve()
  File "/usr/local/lib/python3.12/site-packages/django/core/base.py", line 2, in inner
    response = get_response(request)
  File "/app/src/shop/views.py", line 5, in checkout
    return total(request.lines)
  File "/app/src/shop/cart.py", line 154, in total
    line.price * line.count,
    ~~~~~~~~~~~^~~~~~~~~~~~
TypeError: unsupported operand type(s) for *: 'NoneType' and 'int'
"""
NODE = """TypeError: Cannot read properties of undefined (reading 'amount')
    at /srv/web/src/cart.js:154:25
    at Array.map (<anonymous>)
    at Cart.total (/srv/web/src/cart.js:153:18)
    at async checkout (file:///srv/web/src/cart.js:159:14)
    at run (/srv/web/node_modules/runner/src/cart.js:2:1)
    at Module._compile (node:internal/modules/cjs/loader:1256:14)
"""
GO = """panic: assignment to entry in nil map

goroutine 1 [running]:
example.com/shop/ui.(*handler).update(0xc000012345, {0x4a, 0x1})
\t/home/ci/shop/ui/handler.go:154 +0x1d
net/http.HandlerFunc.ServeHTTP(...)
\t/usr/local/go/src/net/http/main.go:2
main.main()
\t/home/ci/shop/main.go:4 +0x30
"""
JAVA = """Exception in thread "main" java.lang.IndexOutOfBoundsException: Index 0 out of bounds for length 0
\tat java.base/java.util.ArrayList.get(ArrayList.java:427)
\tat com.shop.Cart.first(Cart.java:154)
\tat com.shop.Cart.pay(Cart.java:157)
"""
RUST = """thread 'main' panicked at src/cart.rs:153:9:
index out of bounds: the len is 0 but the index is 2
stack backtrace:
   0: core::panicking::panic_bounds_check
             at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/main.rs:1:5
   1: engine::cart::Cart::total
             at ./src/cart.rs:153:9
   2: engine::main
             at /build/src/main.rs:2:5
"""


@pytest.fixture
def shop(root, project):
    write(root, SHOP)
    return project


def frames_shown(project, query, **arguments):
    """The name and the printed line of each frame, in the pack's order."""
    entries = project.call("context_pack", query=query, **arguments).data["entries"]
    return [
        (entry["symbol"]["name"], dict(map(tuple, entry["code"]["lines"]))[frame["line"]].strip())
        for entry in entries
        for frame in entry["frames"]
    ]


@pytest.mark.parametrize(
    ("trace", "frames"),
    [
        (
            PYTHON,
            [
                ("total", "line.price * line.count,"),
                ("checkout", "return total(request.lines)"),
                ("lines", "shop.serve()"),
            ],
        ),
        (
            NODE,
            [
                ("total", "return line.price.amount;"),
                ("total", "return lines.map((line) => {"),
                ("checkout", "new Cart().total([{}]);"),
            ],
        ),
        (GO, [("update", "h.counts[key] = 1"), ("main", "ui.Serve()")]),
        (JAVA, [("first", "return lines.get(0);"), ("pay", "charge(first());")]),
        (RUST, [("total", "prices[2]"), ("main", "Cart.total(&[]);")]),
        ("error[E0308]: mismatched types\n   --> src/cart.rs:153:9", [("total", "prices[2]")]),
        ("# example.com/shop/ui\nui/handler.go:154:5: h.counts undefined", [("update", "h.counts[key] = 1")]),
        ("D:\\a\\web\\src\\cart.js(154,25): error TS2339", [("total", "return line.price.amount;")]),
        (
            "[ERROR] /ci/core/src/main/java/com/shop/Cart.java:[157,9] cannot find symbol",
            [("pay", "charge(first());")],
        ),
    ],
    ids=["python", "node", "go", "java", "rust", "rustc", "go build", "tsc", "maven"],
)
def test_the_failing_line_then_the_frames_above_it(shop, trace, frames):
    assert frames_shown(shop, trace) == frames
    assert frames_shown(shop, trace, budget=1500) == frames


def test_a_line_comes_with_its_statement_and_its_loop(shop):
    text = shop.call("context_pack", query=PYTHON, budget=1000).text
    assert "src/shop/cart.py:1-305 total (innermost frame at 154)" in text
    assert "152:     for line in lines:\n153:         charge(\n" in text
    assert "154:             line.price * line.count,\n155:         )\n" in text


def test_a_trace_from_another_version_follows_its_quoted_source_or_says_so(shop):
    old = PYTHON.replace("line 154", "line 40").replace(
        "return total(request.lines)", "return old_sum(request)"
    )
    text = shop.call("context_pack", query=old).text
    assert " total (innermost frame at 154, was 40)" in text
    assert " checkout (frame, but line 5 is of another version)" in text


def test_an_installed_copy_of_the_project_counts(shop):
    installed = PYTHON.replace("/app/src/", "/venv/lib/python3.12/site-packages/")
    assert frames_shown(shop, installed) == frames_shown(shop, PYTHON)


def test_frames_past_the_count_are_counted(shop):
    assert "2 outer frames left out: raise symbols" in shop.call("context_pack", query=PYTHON, symbols=1).text


def test_a_template_can_be_in_a_pack(root, project):
    write(root, {"app/views/cart.html.erb": "<h1>Cart</h1>\n<p><%= coupon_banner %></p>\n"})
    assert "2: <p><%= coupon_banner %></p>" in project.call("context_pack", query="coupon banner").text


@pytest.mark.parametrize(
    ("code", "statements"),
    [
        ("a = f(\n  ')',  # )\n)\nb = 1", [[1, 2, 3], [4]]),
        ("a\n  .b()\n  .c();\nd();", [[1, 2, 3], [4]]),
        ("if (a &&\n    b)\n{\n  c();\n}\nd();", [[1, 2, 3], [4, 5], [6]]),
        ("run(() => {\n  a();\n  b();\n});", [[1], [2], [3, 4]]),
        ("each(x) do |y|\n  a\nend\nending", [[1], [2, 3], [4]]),
    ],
)
def test_statements(code, statements):
    assert [each.lines for each in statements_in(dict(enumerate(code.split("\n"), 1)))] == statements


def test_a_statement_brings_the_headers_round_it():
    code = "def f():\n  if a:\n    b\n    c\n    d\n    for e in g:\n      h\n  i"
    assert by_urgency(statements_in(dict(enumerate(code.split("\n"), 1))), {7: 1}, 1)[0] == [6, 2, 7]

"""The records that lowering builds, before any codec or resolver."""

import pytest

from codepith.facts.paths import UNKNOWN, Call, InjectedName, InstanceOf, Iterate, Member, Name, Space, Unpack
from codepith.facts.records import Flag
from codepith.model import NOT_INDEXED, File
from codepith.syntax.extract import extract_symbols
from codepith.syntax.lower.expressions import MAX_STEPS
from codepith.syntax.lower.lowering import lower
from codepith.syntax.parsing import parse

LOAD = Call(Name("load", Space.CALLED))


def lowered(language, source):
    text = source.encode()
    return lower(parse(text, language), text, extract_symbols(File(NOT_INDEXED, "", language), text))


def receivers_of_total(language, source):
    occurrences = lowered(language, source).occurrences.offsets
    return [path.base for name, _, path, _ in occurrences if name == "total"]


@pytest.mark.parametrize(
    ("language", "source", "receiver"),
    [
        ("python", "def pay(cart: Cart): cart.total()", InstanceOf(Name("Cart", Space.TYPE))),
        ("python", "def pay():\n for _, cart in load(): cart.total()", Unpack(Iterate(LOAD), 1)),
        ("python", "def pay(cart): cart.total()", UNKNOWN),
        ("python", "def test_pay(cart): cart.total()", InjectedName(0, "cart")),
        ("php", "<?php function test_pay($cart) { $cart->total(); }", UNKNOWN),
        ("typescript", "function pay() { const cart = load().cart; cart.total() }", Member(LOAD, "cart")),
        ("swift", "let sum: Int = .total", UNKNOWN),
    ],
)
def test_a_local_is_replaced_by_what_it_holds(language, source, receiver):
    assert receivers_of_total(language, source) == [receiver]


def test_a_chain_of_any_length_gives_short_paths():
    chain = "".join(f" v{number + 1} = v{number}.total()\n" for number in range(500))
    receivers = receivers_of_total("python", f"def pay(v0: Cart):\n{chain}")
    assert MAX_STEPS - 2 <= max(len(path.steps) for path in receivers) <= MAX_STEPS


def test_a_platform_modifier_marks_only_its_own_definition():
    source = (
        "expect class Clock {\n fun now(): Long\n}\nfun plain() {}\n@Keep\ninternal actual val zone = 1\n"
    )
    declarations = lowered("kotlin", source).interface.declarations
    assert [each.name for each in declarations if Flag.VARIANT in each.flags] == ["Clock", "zone"]

"""Renaming a field, or a variable, where one word stands for both."""

import pytest

from tests.trees import write

TYPES = (
    "export interface Order { NAME: number }\nexport const limit = 1;\nexport function pay(order: Order) {}\n"
)
HEAD = "import * as shop from './shop';\n"
# Before, and after `Order.total` becomes `amount`.
FIELD = {
    "a key": ("shop.pay({ total: 1 });", "shop.pay({ amount: 1 });"),
    "shorthand": ("(total) => shop.pay({ total });", "(total) => shop.pay({ amount: total });"),
    "a parameter": ("({ total }: shop.Order) => total;", "({ amount: total }: shop.Order) => total;"),
    "a default": ("({ total = 3 }: shop.Order) => total;", "({ amount: total = 3 }: shop.Order) => total;"),
    "a second name": ("({ total: sum }: shop.Order) => sum;", "({ amount: sum }: shop.Order) => sum;"),
    "a symbol": (
        "declare const o: shop.Order;\nexport const { total } = o;",
        "declare const o: shop.Order;\nexport const { amount: total } = o;",
    ),
    "an assignment": (
        "(o: shop.Order, total) => { ({ total } = o); };",
        "(o: shop.Order, total) => { ({ amount: total } = o); };",
    ),
    "an attribute": (
        "const Bill = (o: shop.Order) => <b />;\n<Bill total={1} />;\n<b total={1} />;",
        "const Bill = (o: shop.Order) => <b />;\n<Bill amount={1} />;\n<b total={1} />;",
    ),
    "another type's key": ("const o: { total: string } = { total: '' };",) * 2,
}


@pytest.mark.parametrize(("before", "after"), FIELD.values(), ids=FIELD)
def test_a_field_is_renamed_at_once(root, project, before, after):
    write(root, {"shop.ts": TYPES.replace("NAME", "total"), "a.tsx": HEAD + before})
    project.call("rename_symbol", name="Order.total", newName="amount")
    assert (root / "shop.ts").read_text() == TYPES.replace("NAME", "amount")
    assert (root / "a.tsx").read_text() == HEAD + after


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "a.tsx:total",
            "const total = 1;\nshop.pay({ total });",
            "const most = 1;\nshop.pay({ total: most });",
        ),
        ("a.tsx:limit", "export const { limit } = shop;", "export const { limit: most } = shop;"),
        ("limit", "() => { const { limit = 3 } = shop; };", "() => { const { most: limit = 3 } = shop; };"),
        (
            "limit",
            "import('./shop').then(({ limit }) => limit);",
            "import('./shop').then(({ most: limit }) => limit);",
        ),
    ],
)
def test_a_variable_is_renamed_at_once(root, project, name, before, after):
    write(root, {"shop.ts": TYPES.replace("NAME", "total"), "a.tsx": HEAD + before})
    project.call("rename_symbol", name=name, newName="most")
    assert (root / "a.tsx").read_text() == HEAD + after

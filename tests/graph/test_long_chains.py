"""A chain that is deeper than the resolver's recursion is still followed, with work that grows as it does."""

from tests.graph.marks import opened
from tests.trees import write

CART = "class Cart:\n    def copy(self) -> 'Cart': ...\n"


def test_a_long_chain_of_variables_stays_certain(root):
    links = "".join(f"cart{number + 1} = cart{number}\n" for number in range(300))
    write(root, {"a.py": f"{CART}cart0 = Cart()\n{links}cart300.copy()\n"})
    with opened(root) as (view, relations):
        assert [edge.certain for edge in relations.incoming(view.symbols_named("copy")[0])] == [True]


def test_many_branches_are_all_listed_and_no_answer_is_cut_short(root):
    branches = "".join(f"    if n == {number}:\n        cart = cart.copy()\n" for number in range(400))
    write(root, {"a.py": f"{CART}def run(n):\n    cart = Cart()\n{branches}"})
    with opened(root) as (view, relations):
        assert len(relations.incoming(view.symbols_named("copy")[0])) == 400
        with relations.resolving() as resolver:
            assert resolver.cuts == 0  # An answer that was cut short is worked out again for each use.

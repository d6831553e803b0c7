"""def in_a_docstring(): pass"""

import os

LIMIT = 10  #= def constant LIMIT; text LIMIT = 10
LIMIT = 20
names = [  #= def variable names +2; sig names = […
    "def fake(): {",
]
first, second = 1, 2  #= def variable first; text first; def variable second; text second
left = right = None  #= def variable left; def variable right
os.sep = "/"
type Pair[T] = tuple[T, T]  #= def type Pair


# Rounds to whole cents.
def cents(  #= def function cents +10; sig def cents(amount: float, places=2) -> int; doc Rounds to whole cents.
    amount: float,  # in euros
    places=2,
) -> int:
    local = 1

    def inner():  #= def function cents.inner +1
        class Hidden: ...  #= def class cents.inner.Hidden

    if amount:
        return local
        # Not part of the span.

    # Nor this.


@register(
    "cart",
)
@dataclass
class Cart(Base):  #= def class Cart -4 +16; sig class Cart(Base); doc What is about to be bought.
    """What is about
    to be bought."""

    items: list  #= def field Cart.items
    MAX = 3  #= def constant Cart.MAX

    @property
    # Between a decorator and its function.
    def total(self): ...  #= def method Cart.total -2; sig def total(self)

    @total.setter
    def total(self, value):  #= def method Cart.total -1 +1
        self.hidden = value

    class Meta:  #= def class Cart.Meta +1
        async def größe(self): ...  #= def method Cart.Meta.größe


if os.name == "nt":
    def separator(): ...  #= def function separator
else:
    def separator(): ...  #= def function separator

"😀日本"; 名前 = 1  #= def variable 名前; text 名前 = 1


def test_outside_a_test_file(): ...  #= def function test_outside_a_test_file

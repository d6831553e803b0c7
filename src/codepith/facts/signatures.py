"""What a function takes, and what a call passes.

def pay(amount, *, tax=0)    Signature((Parameter("amount", …), Parameter("tax", required=False, …)))
cart.pay(5, tax=1)           CallSite(positional=1, keywords=("tax",), access=MEMBER, receiver="cart")
"""

from enum import Enum
from typing import NamedTuple


class Parameter(NamedTuple):
    name: str  # All of its text, if it is a pattern or has only a type.
    type: str = ""  # As written, without spaces.
    required: bool = True
    by_position: bool = True
    by_name: bool = False
    is_rest: bool = False  # It takes any number of arguments, as `*args` does.


class Signature(NamedTuple):
    """The parameters of a function, or of a class that lists them in its header. `Symbol.signature` is the text."""

    parameters: tuple[Parameter, ...]  # Without the receiver.
    takes_any_keyword: bool = False
    takes_receiver: bool = False  # A call through the type passes one first, as in `Cart.pay(cart, 5)`.
    returns: tuple[str, ...] | None = (
        None  # The type of each result, as written. None if that is not declared.
    )


class Access(Enum):
    """How a call reaches its callee."""

    BARE = "pay()"
    MEMBER = "cart.pay()"
    PATH = "Cart::pay()"


class CallSite(NamedTuple):
    """One call, with the number and names of its arguments."""

    positional: int = 0
    keywords: tuple[str, ...] = ()
    spreads: bool = False  # There may be any number more, as in `pay(*amounts)`.
    spreads_keywords: bool = False
    trailing: int = 0  # Closures after the brackets.
    access: Access = Access.BARE
    receiver: str = ""  # The word before the dot, if there is one.
    # How many results it takes: 0 as a statement, 2 in `a, b := pay()`. None if it passes on however many there are.
    results: int | None = 1

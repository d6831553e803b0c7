"""A symbol's name where its path is printed too, and so says what a long namespace would."""

import re

_LONG_CHARS = 40
_DEEPLY_QUALIFIED = re.compile(r"(?:\w+\.){2,}(\w+\.[\w$]+)")


def short_name(qualified: str) -> str:
    """`Cart.Total` for `Acme.Shop.Checkout.Baskets.Cart.Total`. Any tool takes it as a name."""
    match = _DEEPLY_QUALIFIED.fullmatch(qualified) if len(qualified) > _LONG_CHARS else None
    return match[1] if match else qualified

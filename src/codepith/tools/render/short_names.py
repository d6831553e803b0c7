"""A symbol's name where its path is printed too, and so says what a long namespace would."""

import re

_LONG_CHARS = 40
_LONG_MEMBER_CHARS = 28
_DEEPLY_QUALIFIED = re.compile(r"(?:\w+\.){2,}(\w+\.[\w$]+)")


def short_name(qualified: str) -> str:
    """`Cart.Total` for `Acme.Shop.Checkout.Baskets.Cart.Total`. Any tool takes it as a name."""
    match = _DEEPLY_QUALIFIED.fullmatch(qualified) if len(qualified) > _LONG_CHARS else None
    return match[1] if match else qualified


def name_in_file(qualified: str, path: str) -> str:
    """`close` for a long `CheckoutDialog.close` in `checkout-dialog.ts`, whose name says the rest."""
    owner, _, member = (name := short_name(qualified)).partition(".")
    stem = re.sub(r"[\W_]", "", path.rpartition("/")[2].rpartition(".")[0])
    return member if member and len(name) > _LONG_MEMBER_CHARS and stem.lower() == owner.lower() else name

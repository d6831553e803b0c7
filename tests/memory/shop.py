"""The small tree that notes are written about. The kept stores in fixtures/ hold hashes of this very text."""

CART = """\
MAX_ITEMS = 50


class Cart:
    def total(self):
        return sum(self.prices)

    def clear(self):
        self.prices = []


def apply_discount(cart):
    return cart.total() * 0.9
"""

PAY = """\
def checkout(cart):
    return cart.total()


class Invoice:
    def total(self):
        return 0
"""

SHOP = {
    "shop/cart.py": CART,
    "shop/pay.py": PAY,
    "config.toml": 'currency = "EUR"\n',
}


def save(project, text, **arguments):
    return project.call("memory_save", text=text, **arguments).data["id"]


def verdict(project, note_id):
    """What a note's line says between its date and its text."""
    return project.call("memory_get", ids=[note_id]).text.splitlines()[0][len("a1b2c3d4 2026-01-31 ") :]


def texts(project):
    return [note["text"] for note in project.call("memory_list", limit=1000).data["items"]]

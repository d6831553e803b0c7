from jinja2 import Environment


class Cart:
    def total(self): ...


def in_euros(cents): ...


env = Environment()
env.filters["money"] = in_euros


def receipt(cart: Cart):
    return env.get_template("receipt.j2").render(cart=cart)  # => render receipt.j2


def page(request, cart: Cart):
    return templates.TemplateResponse(request, "page.html", {"basket": cart})  # => render page.html

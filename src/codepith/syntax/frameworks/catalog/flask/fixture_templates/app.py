from flask import Flask, render_template

app = Flask(__name__)


class Cart:
    def total(self): ...


def total(): ...


@app.template_filter("money")
def in_euros(cents): ...


@app.template_global()
def today(): ...


def show(cart: Cart):
    return render_template("cart.html", cart=cart, total=1)  # => render cart.html

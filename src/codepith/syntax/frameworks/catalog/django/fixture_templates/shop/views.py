from django.shortcuts import get_object_or_404, render
from django.views.generic import DetailView


class Line:
    def price(self): ...


class Cart:
    def lines(self) -> list[Line]: ...
    def price(self): ...


def show(request, number):
    context = {"cart": get_object_or_404(Cart, number)}
    context["gift"] = Line()
    return render(request, "shop/cart.html", context)  # => render cart.html


class CartView(DetailView):
    model = Cart
    template_name = "shop/detail.html"  # => render detail.html


def mail():
    return send("shop/detail.html")  # =>? render detail.html

"""Templates: what renders each one, and what the names in it mean.

    # views.py                                              # templates/cart.html
    def show(request, cart: Cart):                          {% for line in cart.lines %}
        return render(request, "cart.html", {"cart": cart})     {{ line.price }}

1. `reading` scans cart.html by the rules of its `spec`. It replaces the local `line` with what that holds, so `price`
   is `Member(Iterate(Member(context, "cart"), "lines"), "price")`.
2. `renderings` finds that `show` renders it, which is a RENDER edge, and what it passes.
3. `meanings` puts the handler's own path for `cart` in the place of the key. What results is an access path of
   views.py, which the resolver answers as it does any other.
4. `provider` makes a certain edge of that, or proves the word to be something else.

A word that a step cannot follow gets no edge here, and stays a possible use by its text.
"""

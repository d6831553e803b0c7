"""Routes, and the requests that reach them. No framework is known by name here.

    # urls.py                                      # shop/urls.py
    urlpatterns = [path("api/", include("shop.urls"))]     urlpatterns = [path("books/<int:id>", views.book)]

A framework's query finds both calls, and `registrations` reads them as a mount and a route. `evaluator` follows
"shop.urls" to its file, so `scopes` can put the one inside the other. `paths` rewrites the result as
`/api/books/{id}`, and `handlers` finds `views.book`. `table` does all this for the project, with `helpers` for what
the project's own functions register.

`requests` finds `fetch("/api/books/7")`, `urls` matches it to that route, and `service` makes it a REQUEST edge to
`views.book`. `spec` explains the keys and captures that a framework's folder can use.
"""

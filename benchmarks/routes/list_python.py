"""Prints the routes of a Django, Flask or FastAPI application. Run it in the repository, with the application's Python.

The arguments are `django`, or else `flask` or `fastapi`, a module, and an expression for the application in it.
"""

import importlib
import inspect
import os
import re
import sys

VERBS = ("get", "post", "put", "patch", "delete")


def show(method, path, handler, owner=None):
    """A method that a class has from a library counts as that class's."""
    for each in filter(None, (inspect.unwrap(handler), owner)):
        file = os.path.relpath(getattr(sys.modules.get(each.__module__), "__file__", None) or "..")
        if not file.startswith("..") and "site-packages" not in file:
            print(method, path, file, each.__qualname__.replace("<locals>.", ""), sep="\t")
            return
    print(method, path, sep="\t")


def show_class(path, owner, actions=None):
    allowed = getattr(owner, "http_method_names", VERBS)
    for verb, name in (actions or {each: each for each in VERBS if hasattr(owner, each)}).items():
        if verb in VERBS and verb in allowed:
            method = getattr(owner, name)
            # REST framework's generic views only pass a request on, as `get` does to `list`.
            if method.__module__ == "rest_framework.generics":
                method = getattr(owner, method.__code__.co_names[0])
            show(verb.upper(), path, method, owner)


def django_routes(patterns=None, prefix=""):
    from django.urls import get_resolver
    from django.utils.regex_helper import normalize

    for each in get_resolver().url_patterns if patterns is None else patterns:
        for template, names in normalize(each.pattern.regex.pattern):
            path = prefix + template % {name: f"{{{name}}}" for name in names}
            if hasattr(each, "url_patterns"):
                django_routes(each.url_patterns, path)
            elif "format" not in names:  # REST framework repeats each route with a suffix.
                view = each.callback
                owner = getattr(view, "cls", None) or getattr(view, "view_class", None)
                if owner is None:
                    show("ANY", path, view)
                elif owner.__qualname__ == "WrappedAPIView":
                    owner.__qualname__ = owner.__name__
                    show_class(path, owner)
                else:
                    show_class(path, owner, getattr(view, "actions", None))


def flask_routes(app):
    for rule in app.url_map.iter_rules():
        view = app.view_functions[rule.endpoint]
        if owner := getattr(view, "view_class", None):
            show_class(rule.rule, owner)
        else:
            for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
                show(method, rule.rule, view)


def fastapi_routes(app, prefix=""):
    """The paths are those of its OpenAPI. An operation's id does not lead back to a function, so that is noted here."""
    from fastapi.openapi import utils

    handlers, describe = {}, utils.get_openapi_path

    def noting(*, route, **others):
        handlers.update({(method.lower(), route.path_format): route.endpoint for method in route.methods})
        return describe(route=route, **others)

    utils.get_openapi_path = noting
    for route in app.routes:
        route.include_in_schema = True  # A route that is hidden from the docs is served all the same.
    for path, operations in app.openapi()["paths"].items():
        for method in operations:
            show(method.upper(), prefix + re.sub(r":\w+\}", "}", path), handlers[method, path])
    utils.get_openapi_path = describe
    for route in app.routes:  # OpenAPI has neither mounted applications nor sockets.
        if hasattr(getattr(route, "app", None), "openapi"):
            fastapi_routes(route.app, prefix + route.path)
        elif type(route).__name__ == "APIWebSocketRoute":
            show("GET", prefix + route.path, route.endpoint)


sys.path.insert(0, "")
if sys.argv[1] == "django":
    importlib.import_module("django").setup()
    django_routes()
else:
    application = eval(sys.argv[3], vars(importlib.import_module(sys.argv[2])))
    {"flask": flask_routes, "fastapi": fastapi_routes}[sys.argv[1]](application)

def register(router, paths, view):
    for path in paths:
        router.add_url_rule(path, view_func=view)


class Defaults:
    LOANS_PREFIX = "/loans"

"""Short ways to name a file, since a model pays more for what it writes than for what it reads."""

import os

from codepith.errors import UserError
from codepith.index.index import Wait
from codepith.tools.core.context import Call
from codepith.tools.core.shown import as_places, logged_places
from codepith.tools.core.targets import split_location
from codepith.tools.wording import some_of

_NAMED_FILES = 5


def completed(call: Call, location: str) -> str:
    """`cart.py:4-9` as `shop/cart.py:4-9`. Anything but a path with lines is left as it is."""
    if place := split_location(location):
        return completed_path(call, place[0]) + location.strip()[len(place[0]) :]
    return location


def completed_path(call: Call, written: str) -> str:
    """The one indexed file whose path ends this way, if no file has just this path."""
    if os.path.isabs(written) or os.path.lexists(os.path.join(call.workspace.root, written)):
        return written
    view, ending = call.open_index(Wait.A_WHILE), "/" + written.replace("\\", "/")
    paths = sorted(path for path in view.files if path.endswith(ending))
    if len(paths) > 1:
        raise UserError(f"{written} is the end of {some_of(paths, _NAMED_FILES)}. Give more of its path.")
    return paths[0] if paths and not call.is_partial else written


def files_shown_with(call: Call, digest: str) -> list[str]:
    """The files that the caller was shown with this hash, or with a symbol of this hash."""
    session = call.session
    logged = {} if session.is_conversation else logged_places(call.workspace)
    places = logged | session.shown_symbols | as_places(session.shown)
    return sorted({path for path, shown in places if shown == digest})

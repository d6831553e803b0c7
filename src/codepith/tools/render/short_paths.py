"""Short ways to name a file, since a model pays more for what it writes than for what it reads."""

import os
from collections import Counter
from collections.abc import Collection

from codepith.errors import UserError
from codepith.index.index import Wait
from codepith.tools.core.context import Call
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
    return sorted({path for path, shown in call.hashes_shown() if shown == digest})


def short_labels(call: Call, paths: Collection[str]) -> dict[str, str]:
    """By path, the file's name alone if `completed_path` and a patch would take it for that file."""
    names = {path: path.rpartition("/")[2] for path in paths}
    endings = tuple(names.values())
    counts = Counter(path.rpartition("/")[2] for path in call.index.files if path.endswith(endings))
    return {path: name if counts[name] == 1 and name[0] not in "+-" else path for path, name in names.items()}

"""Clones of one small project, each on a machine of its own: no cache is shared."""

import os
from contextlib import closing, contextmanager
from itertools import product

from codepith.index.index import Index, Wait
from codepith.index.vectors import Embedder
from codepith.tools.render.status import store_line
from codepith.workspace.workspace import Workspace
from tests.trees import write

_NOUNS = "invoice parcel ticket customer engine garden harbour lesson mirror orchard".split()  # noqa: SIM905
_VERBS = "cancel paint measure repair translate".split()  # noqa: SIM905
SHOP = {f"{noun}.py": "".join(f"def {verb}_{noun}(): ...\n" for verb in _VERBS) for noun in _NOUNS}
SHOP_CARDS = 60  # One for each file and each function.


def large_tree(places):
    return {
        f"{place}/{noun}.py": "".join(f"def {verb}_{place}_{noun}(): ...\n" for verb in _VERBS)
        for place, noun in product(places, _NOUNS)
    }


def clone(folder, files, store, aws=None):
    """Returns its root, and the variables to run it with."""
    write(folder / "repo", files)
    variables = {"CODEPITH_CACHE_DIR": str(folder / "cache"), "CODEPITH_STORE": str(store), **(aws or {})}
    return folder / "repo", {**os.environ, **variables}


@contextmanager
def embedder_of(root, environ):
    with closing(Index(Workspace(root, environ))) as index, closing(Embedder(index)) as embedder:
        index.refresh(Wait.TO_THE_END)
        yield index, embedder


def run_index(root, environ):
    """What `codepith index` does. Returns the store's status line and each file's vectors."""
    with embedder_of(root, environ) as (index, embedder):
        status = embedder.embed_pending()
        assert status.done == status.total > 0
        with index.snapshot() as view:
            vectors = dict(
                view.db.execute("SELECT path, vectors FROM card_vectors JOIN files ON id = file_id")
            )
        return store_line(embedder.team.status()), vectors


def reported(embedder):
    status = embedder.team.status()
    return store_line(status), status.is_problem

"""Finds each file's nearest card: by the team store's ANN index in a large tree, else exactly."""

from collections.abc import Callable

import numpy as np

from codepith.embedding.encoder import Vectors
from codepith.index.team import store
from codepith.index.team.address import StoreFailed
from codepith.index.team.link import Stopped
from codepith.search.corpus import Corpus, Flags, Floats

_FEWEST_FILES = 30  # With fewer, the neighbours were mostly outside this tree or this search's scope.
_BELOW_THE_LAST = 0.05  # A guess at how much further the files without a near card lie.
_LEAST_SHARE = 0.25  # Of ANN_FROM_CARDS. Tests are often left out of a search, and are most of the cards.


def nearest_by_file(
    team: store.TeamStore, corpus: Corpus, query: Vectors, wanted: Flags, exact: Callable[[Flags], Floats]
) -> Floats:
    """By place: the cosine of a wanted file's nearest card, else NaN. Files that the store lacks go to `exact`."""
    nearest = _approximate(team, corpus, query, wanted)
    rest = wanted & np.isnan(nearest)
    return np.where(rest, exact(rest), nearest) if rest.any() else nearest


def _approximate(team: store.TeamStore, corpus: Corpus, query: Vectors, wanted: Flags) -> Floats:
    nearest = np.full(corpus.size, np.nan, np.float32)
    if (neighbours := team.neighbours) is None:
        return nearest
    places = corpus.places(neighbours.file_ids)
    counted = (places >= 0) & wanted[places]
    if neighbours.cards[counted].sum() < store.ANN_FROM_CARDS * _LEAST_SHARE:
        return nearest
    try:
        file_ids, cosines = neighbours.nearest(query)
    except (StoreFailed, Stopped) as error:
        if isinstance(error, StoreFailed) and team.neighbours is neighbours:
            team.give_up_ann(f"ANN search is off: {error}")
        return nearest
    found = corpus.places(file_ids)
    kept = (found >= 0) & wanted[found]
    if len(np.unique(found[kept])) >= _FEWEST_FILES:
        nearest[places[counted]] = cosines[-1] - _BELOW_THE_LAST
        np.maximum.at(nearest, found[kept], cosines[kept])
    return nearest

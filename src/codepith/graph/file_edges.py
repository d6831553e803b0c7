"""Temporary: these are methods of `Relations` now."""

from codepith.graph.edges import Neighbour as Neighbour
from codepith.graph.relations import Relations


class FileEdges:
    def __init__(self, _: object, relations: Relations) -> None:
        self.needed_by, self.needing, self.libraries = (
            relations.needed_by,
            relations.needing,
            relations.libraries,
        )

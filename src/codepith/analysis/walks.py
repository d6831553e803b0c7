"""Temporary: old names."""

from codepith.analysis.budget import WORK as WORK
from codepith.analysis.budget import Budget as Budget
from codepith.graph.relations import Relations
from codepith.graph.results import Reference
from codepith.index.view import IndexView
from codepith.model import Symbol

ancestors, descendants = Relations.ancestors, Relations.descendants


def enclosing_symbol(view: IndexView, reference: Reference) -> Symbol | None:
    return view.symbol(reference.file, reference.enclosing) if reference.enclosing >= 0 else None

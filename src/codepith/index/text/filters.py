"""Moved to `codepith.index.filters`."""

from codepith.index.filters import Filters as Filters

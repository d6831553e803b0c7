"""TEMPORARY."""

from codepith.analysis.choice import principal as meant
from codepith.tools.core.targets import find_symbols, one_symbol

__all__ = ["find_symbols", "meant", "one_symbol"]

"""TEMPORARY."""

from codepith.tools.wording import clipped, counted, definition_line, size_of, some_of, span_of, window
from codepith.tools.wording import truncated as fitting

__all__ = ["clipped", "counted", "definition_line", "fitting", "size_of", "some_of", "span_of", "window"]

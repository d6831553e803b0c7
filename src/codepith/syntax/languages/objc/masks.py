"""The preprocessor is C's, so the masks are too."""

from codepith.syntax.languages.c.masks import mask

__all__ = ["mask"]

"""The preprocessor is C's, so the masks are too."""

from codepith.syntax.languages.c.masks import mask, repair

__all__ = ["mask", "repair"]

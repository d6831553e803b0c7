"""The preprocessor is C's, so the masks are too."""

from codepith.syntax.languages.c.masks import mask, repair
from codepith.syntax.languages.c.repair import may_spread

__all__ = ["mask", "may_spread", "repair"]

"""SCSS is reduced as CSS is, and also has `//` comments."""

from codepith.syntax.languages.css import masks


def mask(text: bytes) -> bytes:
    return masks.mask(text, line_comments=True)

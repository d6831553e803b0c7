"""codepith gives a coding agent only the code that matters."""

__version__ = "0.1.0"

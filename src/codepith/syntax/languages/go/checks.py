"""What edits must know about Go beyond its grammar."""

SHARES_NAMES_IN_FOLDER = True

"""What edits must know about Java beyond its grammar."""

NAMES_FILE_AFTER_TYPE = True
SHARES_NAMES_IN_FOLDER = True

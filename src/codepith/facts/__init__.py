"""The typed records between the parser and everything else, and their codec."""

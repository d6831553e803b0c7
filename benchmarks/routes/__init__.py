"""Compares our routes with a framework's own list. The `list_*` programs beside this ask a framework for that."""

"""The steps of a refresh: plan what differs, read those files, and commit their entries."""

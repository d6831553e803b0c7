# Fixtures are input for the resolver, and some look like tests.
collect_ignore = ["fixtures"]

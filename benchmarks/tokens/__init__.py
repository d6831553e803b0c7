"""Facts found against tokens spent, for codepith, two peers and ripgrep, on tasks fixed in advance.

python -m benchmarks.tokens CORPORA --slimdex COMMAND --codegraph COMMAND --chart docs/tokens.svg
"""

"""Scripts that measure codepith beside its peers. docs/benchmarks.md gives the commands and results."""

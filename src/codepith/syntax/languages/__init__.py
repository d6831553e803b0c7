"""One folder of data for each language. docs/languages.md says how to add one."""

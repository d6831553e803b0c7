"""One folder for each language: its spec, queries and fixture, and code only where those cannot do the job.

docs/adding-a-language.md says how to add one.
"""

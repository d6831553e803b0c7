"""One folder for each language: its spec, queries and fixture, and code only where those cannot do the job.

docs/languages.md says how to add one.
"""

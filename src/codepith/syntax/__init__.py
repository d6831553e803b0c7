"""Turns the bytes of one file into facts.

Extraction is pure: no I/O beyond loading a language's data, and no knowledge of other files. Broken code is
normal input. A language is a folder of data under `languages/`, and no code here knows one by name.
"""

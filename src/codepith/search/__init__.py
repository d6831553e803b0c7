"""Finds the passages that answer a question, by meaning, words and structure.

`engine.Searcher` is the way in. A search reads the question (`question`), looks its words up (`lexicon`), picks
a few dozen files (`shortlist`), measures named signals on them (`signals`), and adds those up (`ranking`).
The same files always give the same order, whatever edits led to them. Without a model it runs on words.

`topics` picks a context pack's symbols from those hits. `text` finds exact text, and shares nothing with the rest.
"""

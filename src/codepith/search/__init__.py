"""Ranked search: from a word, a question or a whole bug report to the passages that it is about.

    call.service(Searcher).search(view, embedder, "Cart.total ignores the coupon", limit=10)

1. `question` reads the text: the words `cart total ignores coupon`, the identifier `Cart.total`, and any stack
   frames, which `traces` places in the project.
2. `lexicon` looks the words up. `coupon` is in few files, so it weighs most. A typo is corrected (`spelling`).
3. `shortlist` picks a few dozen files from those postings, from the nearest embeddings (`meaning`), and from the
   definitions and frames that the text names.
4. `ranking` counts the words in each function of those files, measures named signals, and adds them up.
   `Cart.total` comes first, and its hit lists what each signal gave.
5. For `context_pack`, `pack` chooses among the hits and cuts their code to a budget.

The same files always give the same order, whatever edits led to them. Without a model it runs on words.
"""

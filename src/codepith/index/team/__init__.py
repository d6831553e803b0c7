"""The team store: vectors in LanceDB, by model and text hash, so that one machine embeds for all.

It is given hashes and vectors, never text or paths. It only ever saves work: whatever goes wrong with it,
the work is done locally and status says why. LanceDB runs in a child process, which can always be killed.

Before this machine embeds the card of `Cart.total`, `store` asks for its vector by the card's hash. `link` passes that
to the `worker` process, where `table` queries LanceDB. `address` says where the store is, and `contact` remembers how
it answered. `neighbours` searches it by meaning.
"""

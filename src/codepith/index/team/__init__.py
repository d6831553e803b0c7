"""The team store: vectors in LanceDB, by model and text hash, so that one machine embeds for all.

It is given hashes and vectors, never text or paths. It only ever saves work: whatever goes wrong with it,
the work is done locally and status says why. LanceDB runs in a child process, which can always be killed.
"""

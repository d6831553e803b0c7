"""The steps of a refresh: plan what differs, read those files, and commit their entries.

After `cart.py` is saved, `planning` finds that it differs from its row. `reading` parses it into an `entries.Entry`,
and `writing` commits that. `dispatch` first looks in the user's `cache`, and for a large change has the `worker`
processes of a `pool` do the reading. `passes` joins these steps, and `sweepers` share the comparing,
where no watcher spares it.
"""

"""The steps of a refresh: plan what differs, read those files, and commit their entries.

After `cart.py` is saved, `planning` finds that it differs from its row. `reading` parses it into an `entries.Entry`,
and `writing` commits that. For a large change, `pool` has `worker` processes do the reading.
"""

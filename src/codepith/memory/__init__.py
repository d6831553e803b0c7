"""What outlives a conversation: notes, the architecture digest and the journal of tool calls.

An acknowledged note is on disk. A store that cannot be understood is never written. A note is called current
only if the code that it names has the same content as when it was saved.

Take the note "Cart.total leaves out tax". `mentions` finds `Cart.total` in the prose. `anchoring` resolves it
to a symbol and makes an `Anchor`: the file, the qualified name and a fingerprint of the code. `notebook` finds
the project's `database`, and `store` saves the note. Whenever it is shown, `freshness` takes the fingerprint
again. If it differs, the note is stale; if it turns up in another file, the code only moved.
"""

"""What outlives a conversation: notes, the architecture digest and the journal of tool calls.

An acknowledged note is on disk. A store that cannot be understood is never written. A note is called current
only if the code that it names has the same content as when it was saved.
"""

"""Injection and events: calls and reads that a framework carries from one place to another.

    # signals.py                 # pay.py                  # mail.py
    paid = Signal()              paid.send(cart)           @receiver(paid)
                                                           def thank(cart): ...

A framework's `events.scm` marks the send and the listener. Their event resolves to one declaration, so `signals`
makes a certain EVENT edge from the send to `thank`.

`direct` has what names its target itself, as `sweep.delay()` and `Depends(connect)` do. `settings` follows Django's
settings object to its module, and `pointers` a call through a field to the functions that are stored in it.
"""

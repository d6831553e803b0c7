"""Usage search: turns resolved occurrences into edges, and accounts for every other place that spells a name.

To find the uses of `Cart.total`, `spellings` lists the occurrences that are named `total`, or an alias of it.
`graph.infer` resolves the access path of each, and `target` compares the result with the declaration:

    cart.total()    `cart` is a `Cart`                        certain
    item.total()    `item` is of a base of `Cart`             possible, as `dispatch` finds
    thing.total()   nothing is known of `thing`               possible
    bill.total()    `bill` is a `Bill`, with its own `total`  no edge

Having no edge proves nothing. `account` then searches the text, and puts every other place that spells the name in a
class: `places` does so for one file, by `proofs` for an occurrence and by `mentions` for a string or a template.

Each other question has a module: `incoming` (who uses this?), `outgoing` (what does this use?), `overrides` (what is
above and below it in the hierarchy?), `dangling` (what still uses a name that is gone?), `referents` (what does each
occurrence of this name mean?) and `imports`.

`account` then adds what only a text search finds, such as `{{ cart.total }}`. `places` classes each such match, with
`proofs` for code and `mentions` for other text, and `likelihood` orders the guesses.
"""

"""Who uses what, worked out at query time from each file's own facts, so no edit leaves a stale edge.

Every use is certain (proved), possible (it says why it is not proved) or left out (proved to be something
else). One resolver serves all languages; only `graph.modules` holds code for particular ones.

    relations = call.service(Graph).over(call.index)      # from codepith.graph.relations import Graph

    relations.references(symbol)        list[Reference], certain first, then source before tests, by position
    relations.sites(symbol)             the same uses, each given its line only by `.located()`
    relations.references_to_missing(path, qualified)      what still uses a name that `path` no longer defines
    relations.declarations(symbol)      list[Symbol] that are one target: overloads, a prototype and its body
    relations.callees(symbol)           list[Link]: what its body calls (`roles=` for other uses)
    relations.links(file)               list[Link]: every certain use in a file
    relations.supertypes(symbol)        list[Symbol], direct; `subtypes` likewise
    relations.overridden(symbol)        list[Symbol]: the members it overrides or implements, at any distance
    relations.overrides(symbol)         list[Symbol]: the members that override or implement it
    relations.has_outside_ancestor(symbol)                whether it may override a library's member
    relations.imports(file)             list[Import], each resolved to files, or to none if it is a library's
    relations.dependencies(file)        list[File]: its imports, and the files whose names it sees without one
    relations.dependents(file)          list[File]: the reverse
    relations.types_named(dotted)       list[Symbol] for `com.shop.Cart`, as wiring files name a type

The result types are in `graph.results`. A constructor call is a use of the class and of its constructor.

Inside, from the bottom up: `units` reads a file's facts. `resolver` turns a term into `values`: its root through
`names`, `namespaces` and `exports`, and its steps through `steps`, with `hierarchy` and `declared` for types.
`targets` judges a value against one symbol, and `references` and `links` apply that to files. `walks`, `chains`
and `coverage` follow the answers over several calls.
"""

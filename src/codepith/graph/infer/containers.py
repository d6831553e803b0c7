"""What the common methods of libraries' containers give. Languages agree on these names well enough."""

LIST = "list"
TUPLE = "tuple"
ENTRIES = "entries"  # The pairs of a map.
GENERATOR = "generator"
PAIRS = frozenset({TUPLE, "Tuple", "pair", "Pair"})  # Whose `first` and `second` are their parts.
MAP_ENDINGS = ("Map", "map", "Dictionary")

# The last type argument: an element, or a map's value.
GIVES_VALUE = frozenset({
    "get", "getOrDefault", "getOrElse", "getValue", "value", "Value", "pop", "popleft", "pop_back",
    "pop_front", "shift", "remove", "removeFirst", "removeLast", "poll", "peek", "first", "last", "First",
    "Last", "FirstOrDefault", "LastOrDefault", "Single", "SingleOrDefault", "firstOrNull", "lastOrNull",
    "front", "back", "top", "at", "find", "findLast", "getFirst", "getLast", "head", "element", "take",
    "setdefault", "computeIfAbsent", "get_mut", "Dequeue", "Pop", "Peek", "orElse", "orElseGet",
    "orElseThrow", "result", "Result", "deref", "Load", "join_next"
})  # fmt: skip
# The first type argument: a map's key, or what an option or a result holds.
GIVES_FIRST = frozenset({
    "next", "getKey", "key", "Key", "unwrap", "expect", "unwrap_or", "unwrap_or_else", "unwrap_or_default",
    "current", "Current"
})  # fmt: skip
KEEPS_ARGUMENTS = frozenset({
    "iterator", "iter", "iter_mut", "into_iter", "listIterator", "stream", "filter", "Where", "slice",
    "subList", "copy", "clone", "cloned", "sort", "sorted", "toSorted", "reverse", "reversed", "rev",
    "concat", "toList", "ToList", "ToArray", "toArray", "findFirst", "findAny", "as_ref", "as_mut", "borrow",
    "borrow_mut", "lock", "begin", "keys", "keySet", "Keys"
})  # fmt: skip
LISTS_VALUES = frozenset({"values", "Values", "values_mut"})
LISTS_PAIRS = frozenset({"items", "entries", "entrySet"})
# The first parameter of their callback is an element.
VISITS_ELEMENTS = frozenset({
    "forEach", "map", "flatMap", "filter", "find", "findLast", "findIndex", "some", "every", "then", "each",
    "anyMatch", "allMatch", "noneMatch", "ifPresent", "removeIf", "for_each", "and_then", "any", "all",
    "foreach", "Select", "Where", "Any", "All", "ForEach", "compactMap"
})  # fmt: skip
# Awaiting or unwrapping one of these gives its first type argument.
HOLDERS = frozenset({
    "Promise", "PromiseLike", "Task", "ValueTask", "Awaitable", "Future", "Deferred", "Option", "Optional",
    "Result"
})  # fmt: skip
GENERATORS = frozenset({GENERATOR, "Generator", "Iterator", "AsyncGenerator", "AsyncIterator"})
# The first type arguments of these are the types of a function's parameters.
FUNCTION_TYPES = frozenset({
    "Action", "Func", "Predicate", "Consumer", "BiConsumer", "Function", "BiFunction", "BiPredicate"
})  # fmt: skip

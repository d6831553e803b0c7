// What the common library types give.

class Visitor<T> {
    func __call__(item: T) {}
}

class Sequence<T> {
    var first: T
    var last: T
    func __iterate__() -> T {}
    func reversed() -> Array<T> {}
    func sorted() -> Array<T> {}
    func dropFirst() -> Array<T> {}
    func filter(test: Visitor<T>) -> Array<T> {}
    func forEach(visit: Visitor<T>) {}
    func map(change: Visitor<T>) {}
    func flatMap(change: Visitor<T>) {}
    func compactMap(change: Visitor<T>) {}
    func contains(test: Visitor<T>) {}
    func allSatisfy(test: Visitor<T>) {}
}

class Array<T>: Sequence<T> {
    func __subscript__() -> T {}
    func popLast() -> T {}
    func removeFirst() -> T {}
    func removeLast() -> T {}
    func remove() -> T {}
}

class list<T>: Array<T> {}
class Set<T>: Sequence<T> {}

class Dictionary<K, V> {
    var keys: Sequence<K>
    var values: Sequence<V>
    func __subscript__() -> V {}
    func removeValue() -> V {}
}

class map<K, V>: Dictionary<K, V> {}

class Result<T> {
    func get() -> T {}
}

class Task<T> {
    var value: T
}

// What the common library types give. Java's stubs have the rest.

interface Visitor<T> {
    fun __call__(item: T)
}

interface Iterable<T> {
    fun __iterate__(): T
    fun iterator(): Iterator<T>
    fun stream(): Stream<T>
    fun first(test: Visitor<T>): T
    fun last(test: Visitor<T>): T
    fun single(test: Visitor<T>): T
    fun find(test: Visitor<T>): T
    fun firstOrNull(test: Visitor<T>): T
    fun lastOrNull(test: Visitor<T>): T
    fun singleOrNull(test: Visitor<T>): T
    fun filter(test: Visitor<T>): List<T>
    fun filterNot(test: Visitor<T>): List<T>
    fun sortedBy(key: Visitor<T>): List<T>
    fun sorted(): List<T>
    fun reversed(): List<T>
    fun distinct(): List<T>
    fun take(): List<T>
    fun drop(): List<T>
    fun toList(): List<T>
    fun toMutableList(): List<T>
    fun toSet(): Set<T>
    fun asSequence(): Sequence<T>
    fun forEach(visit: Visitor<T>)
    fun map(change: Visitor<T>)
    fun mapNotNull(change: Visitor<T>)
    fun flatMap(change: Visitor<T>)
    fun any(test: Visitor<T>)
    fun all(test: Visitor<T>)
    fun none(test: Visitor<T>)
}

interface List<T> : Iterable<T> {
    fun __subscript__(): T
    fun get(): T
    fun getOrNull(): T
    fun removeAt(): T
    fun removeFirst(): T
    fun removeLast(): T
    fun subList(): List<T>
}

interface Sequence<T> : Iterable<T>
interface Collection<T> : Iterable<T>
interface MutableCollection<T> : Iterable<T>
interface Set<T> : Iterable<T>
interface MutableSet<T> : Iterable<T>
interface MutableList<T> : List<T>
interface Array<T> : List<T>
interface ArrayDeque<T> : List<T>

interface Entry<K, V> {
    val key: K
    val value: V
}

interface Map<K, V> : Iterable<Entry<K, V>> {
    val keys: Set<K>
    val values: Collection<V>
    val entries: Set<Entry<K, V>>
    fun __subscript__(): V
    fun get(): V
    fun getValue(): V
    fun getOrPut(): V
    fun getOrElse(): V
    fun getOrDefault(): V
    fun remove(): V
    fun filter(test: Visitor<Entry<K, V>>): Map<K, V>
    fun toList(): List<Pair<K, V>>
    fun forEach()
}

interface MutableMap<K, V> : Map<K, V>

interface Pair<A, B> {
    val first: A
    val second: B
}

interface Lazy<T> {
    val value: T
}

interface Deferred<T> {
    fun await(): T
}

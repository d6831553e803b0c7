// What the common library types give.

interface Action<A, B, C, D> { void __call__(A a, B b, C c, D d); }
interface Func<A, B, C, D> : Action<A, B, C, D> {}
interface Predicate<T> : Action<T> {}

interface IEnumerator<T> { T Current { get; } }
interface IEnumerable<T>
{
    T __iterate__(); IEnumerator<T> GetEnumerator(); T ElementAt();
    T First(Predicate<T> test); T FirstOrDefault(Predicate<T> test);
    T Last(Predicate<T> test); T LastOrDefault(Predicate<T> test);
    T Single(Predicate<T> test); T SingleOrDefault(Predicate<T> test);
    IEnumerable<T> Where(Predicate<T> test); IEnumerable<T> Distinct(); IEnumerable<T> Skip(); IEnumerable<T> Take();
    IEnumerable<T> OrderBy(Action<T> key); IEnumerable<T> OrderByDescending(Action<T> key); IEnumerable<T> ThenBy(Action<T> key);
    List<T> ToList(); List<T> ToArray();
    bool Any(Predicate<T> test); bool All(Predicate<T> test);
    Object Select(Action<T> change); Object SelectMany(Action<T> change); Object GroupBy(Action<T> key);
}
interface IAsyncEnumerable<T> : IEnumerable<T> {}
interface IQueryable<T> : IEnumerable<T> {}
interface ICollection<T> : IEnumerable<T> {}
interface IReadOnlyCollection<T> : IEnumerable<T> {}
interface ISet<T> : IEnumerable<T> {}
interface HashSet<T> : IEnumerable<T> {}
interface ConcurrentBag<T> : IEnumerable<T> {}
interface IList<T> : IEnumerable<T> { T __subscript__(); }
interface IReadOnlyList<T> : IList<T> {}
interface Collection<T> : IList<T> {}
interface ImmutableArray<T> : IList<T> {}
interface Span<T> : IList<T> {}
interface ReadOnlySpan<T> : IList<T> {}
interface list<T> : IList<T> {}
interface List<T> : IList<T> { T Find(Predicate<T> test); void ForEach(Action<T> visit); }
interface Queue<T> : IEnumerable<T> { T Dequeue(); T Peek(); }
interface Stack<T> : IEnumerable<T> { T Pop(); T Peek(); }

interface KeyValuePair<K, V> { K Key { get; } V Value { get; } }
interface IDictionary<K, V> : IEnumerable<KeyValuePair<K, V>>
{
    V __subscript__(); V GetValueOrDefault(); V GetOrAdd(); ICollection<K> Keys { get; } ICollection<V> Values { get; }
}
interface Dictionary<K, V> : IDictionary<K, V> {}
interface IReadOnlyDictionary<K, V> : IDictionary<K, V> {}
interface SortedDictionary<K, V> : IDictionary<K, V> {}
interface ConcurrentDictionary<K, V> : IDictionary<K, V> {}

interface Task<T> { T __unwrap__(); T Result { get; } Task<T> ConfigureAwait(); }
interface ValueTask<T> : Task<T> {}
interface Lazy<T> { T Value { get; } }
interface AsyncLocal<T> : Lazy<T> {}
interface ThreadLocal<T> : Lazy<T> {}
interface IOptions<T> : Lazy<T> {}

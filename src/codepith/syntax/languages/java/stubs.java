// What the common library types give. Kotlin and Scala fall back on these.

interface Consumer<T> { void __call__(T item); }
interface Predicate<T> extends Consumer<T> {}
interface Function<T, R> extends Consumer<T> { R apply(); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BiConsumer<T, U> { void __call__(T one, U other); }
interface BiPredicate<T, U> extends BiConsumer<T, U> {}
interface BiFunction<T, U, R> extends BiConsumer<T, U> { R apply(); }
interface Comparator<T> extends BiConsumer<T, T> {}
interface Supplier<T> { T get(); }

interface Iterator<T> { T next(); }
interface ListIterator<T> extends Iterator<T> { T previous(); }
interface Enumeration<T> { T nextElement(); }
interface Iterable<T> { T __iterate__(); Iterator<T> iterator(); void forEach(Consumer<T> visit); }
interface Collection<T> extends Iterable<T> {
  Stream<T> stream(); Stream<T> parallelStream(); boolean removeIf(Predicate<T> test);
}
interface SequencedCollection<T> extends Collection<T> { T getFirst(); T getLast(); T removeFirst(); T removeLast(); }
interface List<T> extends SequencedCollection<T> {
  T get(); T remove(); List<T> subList(); ListIterator<T> listIterator(); void sort(Comparator<T> order);
}
interface Queue<T> extends Collection<T> { T peek(); T poll(); T remove(); T element(); T take(); }
interface Deque<T> extends Queue<T>, SequencedCollection<T> { T pop(); T peekFirst(); T peekLast(); T pollFirst(); T pollLast(); }
interface Set<T> extends Collection<T> {}
interface SortedSet<T> extends Set<T> { T first(); T last(); }
class ArrayList<T> implements List<T> {}
class CopyOnWriteArrayList<T> implements List<T> {}
class Vector<T> implements List<T> {}
class Stack<T> implements List<T>, Deque<T> {}
class LinkedList<T> implements List<T>, Deque<T> {}
class ArrayDeque<T> implements Deque<T> {}
class PriorityQueue<T> implements Queue<T> {}
class BlockingQueue<T> implements Queue<T> {}
class HashSet<T> implements Set<T> {}
class LinkedHashSet<T> implements Set<T> {}
class EnumSet<T> implements Set<T> {}
class TreeSet<T> implements SortedSet<T> {}
class ImmutableList<T> implements List<T> {}
class ImmutableSet<T> implements Set<T> {}

interface Entry<K, V> { K getKey(); V getValue(); }
interface Map<K, V> {
  V get(); V getOrDefault(); V put(); V putIfAbsent(); V remove(); V computeIfAbsent(K key, Function<K, V> make);
  Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet(); void forEach(BiConsumer<K, V> visit);
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); Entry<K, V> firstEntry(); Entry<K, V> lastEntry(); }
interface NavigableMap<K, V> extends SortedMap<K, V> {}
interface ConcurrentMap<K, V> extends Map<K, V> {}
class HashMap<K, V> implements Map<K, V> {}
class LinkedHashMap<K, V> implements Map<K, V> {}
class IdentityHashMap<K, V> implements Map<K, V> {}
class WeakHashMap<K, V> implements Map<K, V> {}
class ConcurrentHashMap<K, V> implements Map<K, V> {}
class EnumMap<K, V> implements Map<K, V> {}
class TreeMap<K, V> implements SortedMap<K, V> {}
class ImmutableMap<K, V> implements Map<K, V> {}

interface Stream<T> {
  Stream<T> filter(Predicate<T> test); Stream<T> peek(Consumer<T> visit); Stream<T> sorted(Comparator<T> order);
  Stream<T> distinct(); Stream<T> limit(); Stream<T> skip(); List<T> toList(); Iterator<T> iterator();
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> order); Optional<T> max(Comparator<T> order);
  Object map(Consumer<T> change); Object flatMap(Consumer<T> change); Object mapToInt(Consumer<T> change);
  boolean anyMatch(Predicate<T> test); boolean allMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test);
  void forEach(Consumer<T> visit);
}
class Optional<T> {
  native T get(); native T orElse(); native T orElseGet(); native T orElseThrow(); native Stream<T> stream();
  native Optional<T> filter(Predicate<T> test); native void ifPresent(Consumer<T> visit);
  native Object map(Consumer<T> change); native Object flatMap(Consumer<T> change);
}
interface Future<T> extends Supplier<T> {}
interface CompletableFuture<T> extends Future<T> {
  T join(); Object thenApply(Consumer<T> use); Object thenAccept(Consumer<T> use); Object thenCompose(Consumer<T> use);
}
class ThreadLocal<T> implements Supplier<T> {}
class AtomicReference<T> implements Supplier<T> {}
class WeakReference<T> implements Supplier<T> {}
class SoftReference<T> implements Supplier<T> {}

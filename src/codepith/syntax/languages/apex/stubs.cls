// What the common library types give.

interface Iterator<T> { T next(); }
interface Iterable<T> { T __iterate__(); Iterator<T> iterator(); }
interface List<T> extends Iterable<T> { T __subscript__(); T get(); T remove(); List<T> clone(); }
interface Set<T> extends Iterable<T> { Set<T> clone(); }
interface Map<K, V> { V get(); V remove(); Set<K> keySet(); List<V> values(); Map<K, V> clone(); }

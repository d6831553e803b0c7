// What the common library types give. JavaScript cannot write types, so this serves it and TypeScript.

interface Iterable<T> { __iterate__(): T }
interface AsyncIterable<T> extends Iterable<T> {}
interface IteratorResult<T> { value: T }
interface Iterator<T> extends Iterable<T> { next(): IteratorResult<T>; toArray(): Array<T> }
interface IterableIterator<T> extends Iterator<T> {}
interface Generator<T> extends Iterator<T> {}
interface AsyncGenerator<T> extends Iterable<T> {}
interface AsyncIterableIterator<T> extends Iterable<T> {}
interface generator<T> extends Iterator<T> {}

interface Array<T> extends Iterable<T> {
  __subscript__(): T
  at(): T; pop(): T; shift(): T
  slice(): Array<T>; splice(): Array<T>; concat(): Array<T>; reverse(): Array<T>; toReversed(): Array<T>
  values(): Iterator<T>; entries(): Iterator<[number, T]>
  find(test: (item: T) => boolean): T
  findLast(test: (item: T) => boolean): T
  findIndex(test: (item: T) => boolean): number
  findLastIndex(test: (item: T) => boolean): number
  filter(test: (item: T) => boolean): Array<T>
  some(test: (item: T) => boolean): boolean
  every(test: (item: T) => boolean): boolean
  forEach(visit: (item: T) => void): void
  map(change: (item: T) => unknown): unknown
  flatMap(change: (item: T) => unknown): unknown
  reduce(add: (sum: unknown, item: T) => unknown): unknown
  sort(compare: (one: T, other: T) => number): Array<T>
  toSorted(compare: (one: T, other: T) => number): Array<T>
  push(item: T): number; unshift(item: T): number
}
interface ReadonlyArray<T> extends Array<T> {}
interface list<T> extends Array<T> {}

interface Set<T> extends Iterable<T> {
  keys(): Iterator<T>; values(): Iterator<T>
  add(item: T): Set<T>
  forEach(visit: (item: T) => void): void
}
interface ReadonlySet<T> extends Set<T> {}

interface Map<K, V> extends Iterable<[K, V]> {
  get(key: K): V
  set(key: K, value: V): Map<K, V>
  keys(): Iterator<K>; values(): Iterator<V>; entries(): Iterator<[K, V]>
  forEach(visit: (value: V, key: K) => void): void
}
interface ReadonlyMap<K, V> extends Map<K, V> {}
interface WeakMap<K, V> extends Map<K, V> {}
interface Record<K, V> { __subscript__(): V }
interface WeakRef<T> { deref(): T }

interface Promise<T> {
  __unwrap__(): T
  then(use: (value: T) => unknown): unknown
  finally(): Promise<T>
}
interface PromiseLike<T> extends Promise<T> {}

// React.
interface Component<P, S> {
  props: P
  state: S
  __new__(props: P): void
  setState(change: S | ((state: S, props: P) => S)): void
}
interface PureComponent<P, S> extends Component<P, S> {}
interface FC<P> { __call__(props: P): unknown }
interface FunctionComponent<P> extends FC<P> {}
interface ComponentType<P> extends FC<P> {}
interface RefObject<T> { current: T }
interface MutableRefObject<T> extends RefObject<T> {}

// What the common library types give. Each is written as a trait, since only traits have bases.

trait Fn<T> { fn __call__(item: T); }

trait IntoIterator<T> {
    fn __iterate__() -> T;
    fn iter() -> Iterator<T>;
    fn iter_mut() -> Iterator<T>;
    fn into_iter() -> Iterator<T>;
}
trait Iterator<T>: IntoIterator<T> {
    fn next() -> Option<T>;
    fn last() -> Option<T>;
    fn nth() -> Option<T>;
    fn peek() -> Option<T>;
    fn rev() -> Iterator<T>;
    fn cloned() -> Iterator<T>;
    fn copied() -> Iterator<T>;
    fn skip() -> Iterator<T>;
    fn take() -> Iterator<T>;
    fn peekable() -> Iterator<T>;
    fn find(test: Fn<T>) -> Option<T>;
    fn filter(test: Fn<T>) -> Iterator<T>;
    fn map(change: Fn<T>);
    fn filter_map(change: Fn<T>);
    fn flat_map(change: Fn<T>);
    fn for_each(visit: Fn<T>);
    fn any(test: Fn<T>);
    fn all(test: Fn<T>);
    fn position(test: Fn<T>);
}

trait list<T>: IntoIterator<T> {
    fn __subscript__() -> T;
    fn get() -> Option<T>;
    fn get_mut() -> Option<T>;
    fn first() -> Option<T>;
    fn last() -> Option<T>;
    fn last_mut() -> Option<T>;
    fn to_vec() -> Vec<T>;
}
trait Vec<T>: list<T> {
    fn pop() -> Option<T>;
    fn remove() -> T;
    fn drain() -> Iterator<T>;
    fn as_slice() -> list<T>;
    fn retain(test: Fn<T>);
}
trait VecDeque<T>: list<T> {
    fn front() -> Option<T>;
    fn back() -> Option<T>;
    fn pop_front() -> Option<T>;
    fn pop_back() -> Option<T>;
}
trait HashSet<T>: IntoIterator<T> {}
trait BTreeSet<T>: IntoIterator<T> {}

trait HashMap<K, V>: IntoIterator<(K, V)> {
    fn __subscript__() -> V;
    fn get() -> Option<V>;
    fn get_mut() -> Option<V>;
    fn remove() -> Option<V>;
    fn keys() -> Iterator<K>;
    fn values() -> Iterator<V>;
    fn values_mut() -> Iterator<V>;
    fn into_values() -> Iterator<V>;
}
trait BTreeMap<K, V>: HashMap<K, V> {}
trait IndexMap<K, V>: HashMap<K, V> {}

// `if let Some(item) = …` counts as a loop.
trait Option<T>: IntoIterator<T> {
    fn __unwrap__() -> T;
    fn unwrap() -> T;
    fn expect() -> T;
    fn unwrap_or() -> T;
    fn unwrap_or_else() -> T;
    fn unwrap_or_default() -> T;
    fn as_ref() -> Option<T>;
    fn as_mut() -> Option<T>;
    fn take() -> Option<T>;
    fn cloned() -> Option<T>;
    fn ok_or() -> Result<T>;
    fn ok_or_else() -> Result<T>;
    fn filter(test: Fn<T>) -> Option<T>;
    fn map(change: Fn<T>);
    fn and_then(change: Fn<T>);
    fn is_some_and(test: Fn<T>);
}
trait Result<T, E>: Option<T> {
    fn ok() -> Option<T>;
    fn err() -> Option<E>;
    fn unwrap_err() -> E;
    fn as_ref() -> Result<T, E>;
    fn map_err(change: Fn<E>) -> Result<T>;
}

trait RefCell<T> {
    fn borrow() -> T;
    fn borrow_mut() -> T;
}
trait Mutex<T> { fn lock() -> Result<T>; }
trait RwLock<T> {
    fn read() -> Result<T>;
    fn write() -> Result<T>;
}
trait OnceLock<T> {
    fn get() -> Option<T>;
    fn get_or_init() -> T;
}
trait OnceCell<T>: OnceLock<T> {}

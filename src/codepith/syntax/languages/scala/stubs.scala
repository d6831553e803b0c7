// What the common library types give. Java's stubs have the rest.

trait Visitor[T] { def __call__(item: T): Unit }

trait Iterable[T] {
  def __iterate__(): T
  def head: T
  def last: T
  def headOption: Option[T]
  def lastOption: Option[T]
  def tail: Seq[T]
  def toList: Seq[T]
  def toSeq: Seq[T]
  def iterator: Iterator[T]
  def find(test: Visitor[T]): Option[T]
  def filter(test: Visitor[T]): Iterable[T]
  def foreach(visit: Visitor[T]): Unit
  def map(change: Visitor[T]): Any
  def flatMap(change: Visitor[T]): Any
  def exists(test: Visitor[T]): Boolean
  def forall(test: Visitor[T]): Boolean
}
trait Iterator[T] extends Iterable[T] { def next(): T }
trait Seq[T] extends Iterable[T] {
  def reverse: Seq[T]
  def sorted: Seq[T]
}
trait List[T] extends Seq[T]
trait Vector[T] extends Seq[T]
trait Array[T] extends Seq[T]
trait IndexedSeq[T] extends Seq[T]
trait ArrayBuffer[T] extends Seq[T]
trait ListBuffer[T] extends Seq[T]
trait Set[T] extends Iterable[T]

trait Option[T] extends Iterable[T] {
  def get: T
  def getOrElse(): T
  def filter(test: Visitor[T]): Option[T]
}
trait Try[T] extends Option[T]
trait Future[T] extends Iterable[T]

trait Map[K, V] {
  def get(): Option[V]
  def getOrElse(): V
  def keys: Iterable[K]
  def keySet: Set[K]
  def values: Iterable[V]
}

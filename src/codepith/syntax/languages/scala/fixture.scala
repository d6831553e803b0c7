package shop

/** What a customer buys. */
@SerialVersionUID(1)
class Cart(val owner: String, size: Int) extends Priced { //= def class Cart -1 +9; doc What a customer buys.; def field Cart.owner
  type Unit = Int //= def type Cart.Unit
  var width, height = 0 //= def field Cart.width; def field Cart.height
  def this() = this("", 0) //= def method Cart.this
  def +(item: Item): Cart = { //= def method Cart.+ +3; sig def +(item: Item): Cart
    def local = "} def fake = {"  //= def function Cart.+.local
    this
  }
  val total = { val local = 1; local } //= def field Cart.total
}

object Cart { def empty = new Cart } //= def class Cart; def method Cart.empty
case class Item(name: String) //= def class Item; def field Item.name
trait Priced { def price: Int } //= def trait Priced; def method Priced.price
package object prices {} //= def module prices

enum State: //= def enum State +1
  case Open, Paid //= def member State.Open; def member State.Paid

given order: Ordering[Item] = ??? //= def variable order
extension (item: Item) def label = item.name //= def function label

def main(): Unit = //= def function main +2
  val local = 1
  println(local)

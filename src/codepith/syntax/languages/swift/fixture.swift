import Foundation

let limit = 3 //= def constant limit
typealias Price = Int //= def type Price

/// What a customer buys.
@MainActor
public final class Cart<T>: Priced { //= def class Cart -1 +15; doc What a customer buys.; sig public final class Cart<T>: Priced
    var items: [T] = [] //= def field Cart.items
    var total: Int { let local = 1; return local } //= def field Cart.total; sig var total: Int
    init(owner: String) {} //= def method Cart.init
    deinit {} //= def method Cart.deinit
    subscript(index: Int) -> T { items[index] } //= def method Cart.subscript
    static func == (a: Cart, b: Cart) -> Bool { true } //= def method Cart.==
    #if os(iOS)
    func pay() -> Result<Void, Error> { //= def method Cart.pay +3
        func local() { print("} func fake() {") }  //= def function Cart.pay.local
        return .success(())
    }
    #else
    #error("unsupported")
    #endif
}

protocol Priced { //= def interface Priced +4
    associatedtype Unit //= def type Priced.Unit
    var total: Int { get } //= def field Priced.total
    func price() -> Int //= def method Priced.price
}

enum State { case open, paid(Int) } //= def enum State; def member State.open; def member State.paid
struct Item {} //= def struct Item
actor Till {} //= def class Till

extension Cart.Row: Equatable where T: Equatable { //= def extension Cart.Row +2
    func clear() {} //= def method Cart.Row.clear
}

@Test func addsUp() {} //= def test addsUp
func testLike() {} //= def function testLike

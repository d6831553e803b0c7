package shop

const val LIMIT = 3 //= def constant LIMIT
typealias Price = Long //= def type Price

/** What a customer buys. */
@Component
@Scope("session")
open class Cart(val owner: String, size: Int) : Priced { //= def class Cart -2 +21; doc What a customer buys.; sig open class Cart(val owner: String, size: Int) : Priced; def field Cart.owner
    private var set = 0 //= def field Cart.set
    val total: Int //= def field Cart.total +2
        @JvmName("sum")
        get() = 1
    constructor() : this("", 0) //= def method Cart.constructor
    init { val local = 1 }

    override fun price(): Int { //= def method Cart.price +8; sig override fun price(): Int
        fun local() = "} fun fake() {"  //= def function Cart.price.local
        val id = table.insert { } get table.id
        where?.let { }
        return when (id) {
            is Int if id > 0 -> 1
            else -> 0
        }
    }

    companion object { fun empty() = Cart() } //= def class Cart.Companion; def method Cart.empty
    @Test
    fun `adds up`() {} //= def test Cart.adds up -1
}

@Target(AnnotationTarget.CLASS)
annotation class Marker //= def interface Marker -1

interface Priced { fun price(): Int } //= def interface Priced; def method Priced.price
enum class State { OPEN, PAID } //= def enum State; def member State.OPEN; def member State.PAID
object Registry //= def class Registry
fun <T> List<T>.second() = this[1] //= def function second
val lazily by lazy { val local = 1 } //= def variable lazily

class Fiber(val work: suspend() -> Unit) { //= def class Fiber +4; def field Fiber.work
    val dynamic = true //= def field Fiber.dynamic
    fun suspend() { override(dynamic) } //= def method Fiber.suspend
    suspend fun override(vararg: Boolean) { suspend() } //= def method Fiber.override
}

//! About the crate.
pub const LIMIT: usize = 3; //= def constant LIMIT
static COUNT: u32 = 0; //= def variable COUNT
type Price = u64; //= def type Price
mod storage; //= def module storage

/// What a customer buys.
#[derive(Debug)]
pub struct Cart<T> { //= def struct Cart -1 +2; doc What a customer buys.; sig pub struct Cart<T>
    items: Vec<T>, //= def field Cart.items
}

enum State { Open, Paid(u32) } //= def enum State; def member State.Open; def member State.Paid

trait Priced { //= def trait Priced +3
    type Unit; //= def type Priced.Unit
    fn price(&self) -> Price; //= def method Priced.price
}

impl<T> Cart<T> { //= def extension Cart +5
    pub async fn new() -> Self { //= def method Cart.new +3; sig pub async fn new() -> Self
        fn local() {}  //= def function Cart.new.local
        let text = r#"} fn fake() {"#;
    }
}

impl<T> Priced for &shop::Cart<T> {} //= def extension Cart
impl Priced for std::string::String {} //= def extension String
impl Priced for [u8] {} //= def extension [u8]

const _: () = { impl Priced for State {} }; //= def extension State
macro_rules! twice { ($x:expr) => { $x + $x }; } //= def macro twice
extern "C" { fn abs(n: i32) -> i32; } //= def function abs

#[cfg(test)]
mod tests { //= def module tests -1 +4
    #[tokio::test]
    async fn adds_up() {} //= def test tests.adds_up -1
    fn helper() {} //= def function tests.helper
}

cfg_if::cfg_if! {
    if #[cfg(unix)] {
        /// In bytes.
        pub fn page_len() -> usize { 4096 } //= def function page_len; doc In bytes.
    } else {
        mod fallback; //= def module fallback
    }
}
cfg_net!{
    /// One end.
    pub struct Socket; //= def struct Socket; doc One end.
    impl Socket { //= def extension Socket +2
        cfg_unix! { fn pair(&self) {} } //= def method Socket.pair
    }
}
lazy_static! {
    static ref NAMES: Vec<String> = Vec::new(); //= def variable NAMES
}
fn expand() { quote! { fn generated() {} }; } //= def function expand
routes! { fn index => "/" }

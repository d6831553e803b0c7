using System;

namespace Shop.Orders //= def module Shop.Orders +45
{
    /// <summary>What a customer buys.</summary>
    [Serializable]
    public partial class Cart<T> : IPriced //= def class Shop.Orders.Cart -1 +24; doc What a customer buys.; sig public partial class Cart<T> : IPriced
    {
        const int Limit = 3; //= def constant Shop.Orders.Cart.Limit
        int width, height; //= def field Shop.Orders.Cart.width; def field Shop.Orders.Cart.height
        public string Owner { get; set; } //= def field Shop.Orders.Cart.Owner
        public event Action Changed; //= def field Shop.Orders.Cart.Changed
        public Cart() { } //= def method Shop.Orders.Cart.Cart
        ~Cart() { } //= def method Shop.Orders.Cart.~Cart
        public T this[int i] => default; //= def method Shop.Orders.Cart.this
        public static Cart<T> operator +(Cart<T> a, T b) => a; //= def method Shop.Orders.Cart.operator +
        public static implicit operator int(Cart<T> a) => 0; //= def method Shop.Orders.Cart.operator int
        int IPriced.Price() //= def method Shop.Orders.Cart.Price +4
        {
            int Local() => 1;  //= def function Shop.Orders.Cart.Price.Local
            return $"}} {Local()}".Length;
        }
#if NET8_0
        void Modern() { } //= def method Shop.Orders.Cart.Modern
#else
        void Legacy() { } //= def method Shop.Orders.Cart.Legacy
#endif
        [Theory, InlineData(1)]
        public void AddsUp(int n) { } //= def test Shop.Orders.Cart.AddsUp -1
        public void TestLike() { } //= def method Shop.Orders.Cart.TestLike
    }

    interface IPriced { int Price(); } //= def interface Shop.Orders.IPriced; def method Shop.Orders.IPriced.Price
    interface ILog //= def interface Shop.Orders.ILog +8
    {
        void Write() //= def method Shop.Orders.ILog.Write +2
#if DEFAULTS
            => Flush();
#else
        ;
#endif
    }
    record Item(string Name); //= def class Shop.Orders.Item; def field Shop.Orders.Item.Name
    record struct Point; //= def struct Shop.Orders.Point
    struct Size { } //= def struct Shop.Orders.Size
    enum State { Open } //= def enum Shop.Orders.State; def member Shop.Orders.State.Open
    delegate void Handler(); //= def type Shop.Orders.Handler
}

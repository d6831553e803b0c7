class CartSpec : DescribeSpec({ //= def class CartSpec +5
    describe("a cart") { //= def test CartSpec.a cart +2
        it("adds up") { val local = 1 } //= def test CartSpec.a cart.adds up
    }
    "starts empty" { } //= def test CartSpec.starts empty
})

class CartSpec extends AnyWordSpec { //= def class CartSpec +7
  test("adds up") { val local = 1 } //= def test CartSpec.adds up
  it should "be empty" in { } //= def test CartSpec.be empty
  "A cart" should { //= def test CartSpec.A cart +2
    "hold items" in { } //= def test CartSpec.A cart.hold items
  }
  get("/cart") { }
}

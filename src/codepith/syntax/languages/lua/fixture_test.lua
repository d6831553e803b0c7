describe("cart", function() --= def test cart +3
  local cart = {}
  it("starts empty", function() end) --= def test cart.starts empty
end)

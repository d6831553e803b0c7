RSpec.describe Cart do #= def test Cart +5; sig RSpec.describe Cart
  let(:cart) { Cart.new }
  context "when empty" do #= def test Cart.when empty +2
    it("costs nothing") { expect(cart.total).to eq 0 } #= def test Cart.when empty.costs nothing
  end
end

class CartTest < Minitest::Test #= def class CartTest +3
  def setup; end #= def method CartTest.setup
  def test_total; end #= def test CartTest.test_total
end

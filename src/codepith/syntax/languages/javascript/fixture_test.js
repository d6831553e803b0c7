describe("cart", () => { //= def test cart +6
  const local = make();
  beforeEach(() => {});
  it("starts empty", async () => {}); //= def test cart.starts empty; sig it("starts empty", async () =>
  it.each([1, 2])("holds %d", function (n) {}); //= def test cart.holds %d
  describe.skip(`tax`, () => { test("rounds", () => {}); }); //= def test cart.tax; def test cart.tax.rounds
});
/x/.test("not a test");

def helper(): ...  #= def function helper
def test_total(): ...  #= def test test_total


class CartTests(TestCase):  #= def class CartTests +2
    def setUp(self): ...  #= def method CartTests.setUp
    def test_empty(self): ...  #= def test CartTests.test_empty

defmodule CartTest do #= def module CartTest +4
  describe "total" do #= def test CartTest.total +2
    test "is zero at first", do: assert(true) #= def test CartTest.total.is zero at first
  end
end

defmodule Shop.Cart do #= def module Shop.Cart +21
  @moduledoc "def fake(), do: 1"
  @type t :: %__MODULE__{} #= def type Shop.Cart.t
  defstruct lines: []

  @doc "Adds up the lines."
  @spec total(t) :: integer
  def total(%{lines: []}), do: 0 #= def function Shop.Cart.total -2; sig def total(%{lines: []})

  def total(cart) when is_map(cart) do #= def function Shop.Cart.total +2
    Enum.sum(cart.lines)
  end

  # Only here.
  defp empty?, do: ~S(A) == ?A #= def function Shop.Cart.empty?; doc Only here.

  defmacro traced(call) do #= def function Shop.Cart.traced +4
    quote do
      def hidden, do: unquote(call)
    end
  end
end

defimpl String.Chars, for: Shop.Cart do #= def module String.Chars.Shop.Cart +2
  def to_string(_), do: "cart" #= def function String.Chars.Shop.Cart.to_string
end

defimpl Size, for: [List, Map] do #= def module Size +2
  def of(_), do: 1 #= def function Size.of
end

"""A rename asks where the language's spec says that a library calls the function."""

import pytest

from tests.trees import write

CODE = """defmodule Till do
  @impl true
  def opened(state), do: state
  def handle_call(_, _, state), do: state
  def own(state), do: state
end

defimpl Inspect, for: Till do
  def inspect(_, _), do: "till"
end
"""


@pytest.mark.parametrize(
    ("name", "status"),
    [("opened", "undecided"), ("handle_call", "undecided"), ("inspect", "undecided"), ("own", "renamed")],
)
def test_an_elixir_callback(root, project, name, status):
    write(root, {"till.ex": CODE})
    assert project.call("rename_symbol", name=name, newName="fresh").data["status"] == status

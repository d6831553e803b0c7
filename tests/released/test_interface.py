"""A program written against a release keeps working: its tools, arguments, flags and keys of `data` all remain."""

from pathlib import Path

from tests.released.recording import interface


def test_every_released_promise_is_kept(root):
    files = Path(__file__).parent.glob("interface-*.txt")
    promised = {line for file in files for line in file.read_text("utf-8").splitlines()}
    assert len(promised) > 1000
    broken = sorted(promised - interface(root))
    assert not broken, "\n".join(["These no longer hold:", *broken])

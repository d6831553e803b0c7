"""Shares a server's sweeps with small helper processes. Threads would not do: each stat takes the GIL back."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from codepith.index.processes import GONE, Child, pipe_to_parent, receive, send, usable_cores
from codepith.workspace.sweep import Known, Sweep, differing

_PATHS_A_PROCESS = 2000  # At least. Fewer take only a few milliseconds.
_MOST_PROCESSES = 4


class SharedSweep(Sweep):
    """The share of a helper that dies is swept here."""

    def __init__(self) -> None:
        super().__init__()
        self._shares: dict[Child, Sequence[Known]] = {}

    def expect(self, root: str, known: Sequence[Known]) -> None:
        count = max(min(len(known) // _PATHS_A_PROCESS, usable_cores(), _MOST_PROCESSES), 1)
        helpers, self._shares = list(self._shares), {}
        for helper in helpers[count - 1 :]:
            helper.close()
        with suppress(OSError):  # The system may allow no more processes.
            while len(helpers) < count - 1:
                helpers.append(Child(__name__, os.environ))
        del helpers[count - 1 :]
        size = len(known) // (len(helpers) + 1)
        for number, helper in enumerate(helpers):
            share = self._shares[helper] = known[number * size : (number + 1) * size]
            with suppress(*GONE):
                helper.send((root, share))
        super().expect(root, known[len(helpers) * size :])

    def differing(self) -> list[str]:
        try:
            for helper in self._shares:
                with suppress(*GONE):
                    helper.send(None)
            found = super().differing()
            for helper, share in self._shares.items():
                try:
                    found += helper.receive()
                except GONE:
                    found += differing(self._root, share)
        except BaseException:
            for helper in self._shares:  # Its unread reply would be taken for the next one.
                helper.close()
            raise
        return found

    def close(self) -> None:
        while self._shares:
            self._shares.popitem()[0].close()


def main() -> None:
    replies, sweep = pipe_to_parent(), Sweep()
    while True:
        if expected := receive(sys.stdin.buffer):
            sweep.expect(*expected)
        else:
            send(replies, sweep.differing())


if __name__ == "__main__":
    main()

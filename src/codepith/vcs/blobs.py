"""Reads many of git's blobs with one command."""

from collections.abc import Sequence

from codepith.workspace.git import Git


def blob_sizes(git: Git, ids: Sequence[str]) -> dict[str, int]:
    """Without those that a partial clone lacks."""
    output = git.run("cat-file", "--batch-check", stdin="\n".join(ids).encode()) if ids else b""
    rows = [line.split() for line in output.decode().splitlines()]
    return {row[0]: int(row[2]) for row in rows if row[1] == "blob"}


def read_blobs(git: Git, ids: Sequence[str]) -> dict[str, bytes]:
    output = git.run("cat-file", "--batch", stdin="\n".join(ids).encode()) if ids else b""
    blobs, position = {}, 0
    for blob in ids:
        start = output.index(b"\n", position) + 1
        end = start + int(output[position:start].split()[2])
        blobs[blob], position = output[start:end], end + 1
    return blobs

"""A full disk, a busy machine, and many calls at once."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from codepith import Project
from tests.systems import posix_only
from tests.trees import write


@posix_only
def test_notes_can_be_read_when_the_index_cannot_be_written(root, project):
    """The kernel's limit on a file's size stands in for a full disk."""
    write(root, {"a.py": "def total(): ...\n"})
    note = project.call("memory_save", text="`total` rounds down").data["id"]
    project.close()
    write(root, {"b.py": "".join(f"def f{number}(): ...\n" for number in range(2000))})
    script = f"""
import resource, sys
from codepith import Project
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
with Project(sys.argv[1]) as project:
    calls = {{"memory_list": {{}}, "memory_get": {{"ids": "{note}"}}, "memory_search": {{"query": "rounds"}}}}
    for tool, arguments in [*calls.items(), ("brief", {{}})]:
        print(project.call(tool, **arguments).text, end="\\0")
"""
    done = subprocess.run([sys.executable, "-c", script, str(root)], capture_output=True, text=True)
    replies = done.stdout.split("\0")[:-1]
    assert len(replies) == 4, done.stderr
    for reply in replies:
        assert "rounds down" in reply and " unchecked" in reply and "the index cannot be updated" in reply


def test_no_read_fails_for_the_edits_beside_it(root):
    write(root, {"a.py": "".join(f"def f{number}():\n    return 0\n\n\n" for number in range(200))})

    def edit(number):
        project.call("replace_symbol", name=f"f{number}", body=f"def f{number}():\n    return 1")

    def read_until_done(number):
        while not all(each.done() for each in edits):
            project.call("get_symbol_context", name=f"f{number}")
            project.call("get_file_skeleton", path="a.py")

    with Project(root, background=True) as project, ThreadPoolExecutor(30) as threads:
        project.call("index_repo")
        edits = [threads.submit(edit, number) for number in range(15)]
        list(threads.map(read_until_done, range(15)))
        assert [each.exception() for each in edits] == [None] * 15
    assert (root / "a.py").read_text().count("return 1") == 15

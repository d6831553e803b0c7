import pytest

from tests.trees import write

SESSIONS = '''
    class Session:
        def expiry_age(self):
            """How long until the session expires.

            Second line.
            Third line.
            Fourth line.
            """
            # Zero means never.
            return clamp(self.expires)

        async def aexpiry_age(self):
            """How long until the session expires."""
            return self.expires


    def clamp(seconds):
        return max(seconds, 0)
'''


def pack(project, query="when does a session expire", **arguments):
    return project.call("context_pack", query=query, **arguments)


def test_a_pack_has_the_body_what_it_calls_and_its_notes(root, project):
    write(root, {"sessions.py": SESSIONS, "other.py": "def paint(): ...\n"})
    project.call("memory_save", text="Session.expiry_age counts seconds.")
    lines = pack(project).text.split("\n")
    read = project.call("read_lines", path="sessions.py", start=1, end=1).data
    assert lines[1:10] == [
        f"sessions.py:2-10 Session.expiry_age calls clamp hash={read['hash']}",
        "2:     def expiry_age(self):",
        '3:         """How long until the session expires.',
        "4: ",
        "5:         Second line.",
        "…",
        '8:         """',
        "9:         # Zero means never.",
        "10:         return clamp(self.expires)",
    ]
    assert "sessions.py:17-18 clamp" in lines
    assert lines[-2] == "some comments and docstrings are left out"
    assert lines[-1].endswith(" current: Session.expiry_age counts seconds.")
    assert not any("paint" in line for line in lines)


def test_counts_are_kept(root, project):
    write(root, {"sessions.py": SESSIONS})
    assert pack(project, symbols=1, bodies=0).text.split("\n")[1:] == ["sessions.py:2-10 Session.expiry_age"]


@pytest.mark.parametrize("budget", [500, 640, 1000, 2500, 6000])
def test_never_over_budget_and_the_first_body_is_always_there(root, project, budget):
    body = "".join(f"    step_{n} = 'é' * {n}\n" for n in range(200))
    source = f"def expire_session({'parameter, ' * 14}):\n{body}    raise SessionExpired\n{body}"
    write(root, {f"a_long_folder_name/module_{n}.py": source for n in range(12)})
    result = pack(project, budget=budget, symbols=12, bodies=5)
    assert len(result.text) <= budget
    shown = [number for number, _ in result.data["entries"][0]["code"]["lines"]]
    assert shown[0] == 1
    assert 202 in shown or budget < 1000
    assert len(result.data["entries"]) + result.data["symbols_left_out"] == 12


def test_nothing_found_says_what_was_searched(root, project):
    write(root, {"sessions.py": SESSIONS})
    assert "No match for 'zebra' in 1 file" in pack(project, "zebra").text

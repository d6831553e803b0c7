"""The command for the tests of `target`, by each runner's conventions. pytest's and Go's are also run."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.trees import write

PYTHON = "def target(): ...\n"
UNITTEST = """
    from unittest import TestCase
    from lib import target

    class Shared:
        def test_it(self): target()

    class Concrete(Shared, TestCase):
        def test_other(self): self.fail()
"""
GO = {
    "api/go.mod": "module example.com/api\n",
    "api/cart/cart.go": "package cart\nfunc target() {}\n",
    "api/cart/cart_test.go": 'package cart\nimport "testing"\nfunc TestA(t *testing.T) { target() }\n'
    "func TestAB(t *testing.T) { t.Fail() }\nfunc TestÉ(t *testing.T) { target() }\n",
}
SCRIPT = {
    "web/lib.ts": "export function target() {}\n",
    "web/[id].test.ts": 'import { target } from "./lib";\n'
    'describe("a", () => { it("-it\'s (1+1)", () => target()) })\n',
}
JAVA = {
    "core/src/main/java/p/Lib.java": "package p; class Lib { static void target() {} }",
    "core/src/test/java/p/LibTest.java": "package p; class LibTest { class In { @Test void a() { Lib.target(); } } }",
}
RUBY = {
    "lib/t.rb": "def target; end\n",
    "spec/t_spec.rb": "require_relative '../lib/t'\ndescribe 'x' do\n  it 'y' do\n    target()\n  end\nend\n",
}
TITLE = r"""'\x2dit'"'"'s \(1\+1\)'"""

CASES = [
    ({"lib.py": PYTHON, "test_a.py": UNITTEST}, "pytest test_a.py::Concrete::test_it"),
    ({"lib.py": PYTHON, "site/manage.py": "import django", "site/app/tests.py": UNITTEST},
     "cd site && python manage.py test app.tests.Concrete.test_it"),
    ({"lib.py": PYTHON, "manage.py": "import django", "pytest.ini": "[pytest]", "app/tests.py": UNITTEST},
     "python -m pytest app/tests.py::Concrete::test_it"),
    ({"lib.py": PYTHON, "tests/runtests.py": "import django", "tests/app/tests.py": UNITTEST},
     "cd tests && python runtests.py app.tests.Concrete.test_it"),
    (GO, "cd api && go test ./cart -run '^(TestA|TestÉ)$'"),
    ({**SCRIPT, "package.json": '{"devDependencies": {"vitest": "3"}}'},
     f"npx vitest run 'web/[id].test.ts' -t {TITLE}"),
    ({**SCRIPT, "web/package.json": '{"jest": {}}'}, f"cd web && npx jest --runTestsByPath '[id].test.ts' -t {TITLE}"),
    ({**JAVA, "core/pom.xml": "<project/>"}, "cd core && mvn test '-Dtest=LibTest$In#a'"),
    ({**JAVA, "core/pom.xml": "<project/>", "pom.xml": "<project/>"},
     "mvn test '-Dtest=LibTest$In#a' -pl core -am -Dsurefire.failIfNoSpecifiedTests=false"),
    ({**JAVA, "core/build.gradle": "//", "settings.gradle": "//", "gradlew": "#"},
     "./gradlew test '--tests=*LibTest$In.a' -p core"),
    ({"Cargo.toml": "[package]", "src/lib.rs": "fn target() {}\n#[test]\nfn adds() { target(); }\n"},
     "cargo test -- adds"),
    ({**RUBY, "Gemfile": "#"}, "bundle exec rspec spec/t_spec.rb:3"),
]  # fmt: skip


def command(project, **arguments):
    (found,) = project.call("find_tests", name="target", **arguments).data["run"]["commands"]
    return found


@pytest.mark.parametrize(("files", "expected"), CASES, ids=[case[1][:24] for case in CASES])
def test_conventions(root, project, files, expected):
    write(root, files)
    assert command(project) == expected


@pytest.mark.skipif(os.name == "nt", reason="the commands are for a POSIX shell")
def test_the_pytest_command_runs_those_tests_whatever_the_path_holds(root, project):
    write(root, {"lib.py": PYTHON, "-it's $(touch x); é/test_a.py": UNITTEST})
    line = shlex.quote(sys.executable) + command(project).removeprefix("python")
    done = subprocess.run(line, shell=True, cwd=root, capture_output=True, text=True)
    assert done.stdout.splitlines()[-1].strip("= ").startswith("1 passed in ")
    assert not (root / "x").exists()


@pytest.mark.skipif(os.name == "nt" or not shutil.which("go"), reason="needs go and a POSIX shell")
@pytest.mark.slow
def test_the_go_command_runs_those_tests(root, project):
    write(root, GO)
    done = subprocess.run(f"{command(project)} -v", shell=True, cwd=root, capture_output=True, text=True)
    assert [line.split()[2] for line in done.stdout.split("\n") if line.startswith("---")] == [
        "TestA",
        "TestÉ",
    ]


def test_a_long_command_runs_classes_then_files_then_says_what_it_leaves_out(root, project):
    methods = "".join(f"    def test_{n}(self): target()\n" for n in range(12))
    source = f"from lib import target\nclass TestA:\n{methods}"
    write(root, {"lib.py": PYTHON, "test_00.py": source})
    assert command(project) == "pytest test_00.py::TestA"
    write(root, {f"test_{n:02}.py": source for n in range(15)})
    assert command(project, limit=999) == "pytest " + " ".join(f"test_{n:02}.py" for n in range(15))
    write(root, {f"test_{n:02}.py": source for n in range(30)})
    assert project.call("find_tests", name="target", limit=999).text.endswith(
        " test_20.py\nthat leaves out 9 files of more distant tests"
    )

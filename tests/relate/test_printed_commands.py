"""`find_tests` on projects whose usual command would run the wrong tests, or none. Each printed command is run."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.trees import write

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the commands are for a POSIX shell")
needs_go = pytest.mark.skipif(not shutil.which("go") and not os.environ.get("CI"), reason="needs go")


@pytest.fixture
def run(root, project):
    """Writes the files and asks. Gives the reply's lines, and what its command printed."""

    def ask_and_run(files, name, options=""):
        write(root, files)
        reply = project.call("find_tests", name=name)
        (command,) = reply.data["run"]["commands"]
        environ = {
            key: value for key, value in os.environ.items() if not key.startswith(("PYTEST", "PYTHONPATH"))
        }
        environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environ['PATH']}"
        environ |= {"NO_COLOR": "1", "npm_config_offline": "true", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        done = subprocess.run(
            f"{command} {options}", shell=True, cwd=root, env=environ, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return reply.text.split("\n"), done.stdout

    return ask_and_run


def passed_in_pytest(output):
    return re.findall(r"::(\S+) PASSED", output)


def passed_in_go(output):
    return re.findall(r"--- PASS: (\w+)", output)


FLASK = {
    "app.py": """
        from flask import Flask, redirect, url_for

        def version():
            return "1"

        def create_app():
            app = Flask(__name__)

            @app.get("/api/ping/")
            def ping():
                return version()

            @app.get("/api/old/")
            def old():
                return redirect(url_for("ping"))

            @app.get("/api/quiet/")
            def quiet():
                return ""

            return app
    """,
    "tests/test_api.py": """
        from app import create_app

        def test_moved():
            client = create_app().test_client()
            assert client.get("/api/old/").status_code == 302

        def test_alive():
            client = create_app().test_client()
            assert client.get("/api/ping/").text == "1"
    """,
}


@pytest.mark.parametrize(
    ("name", "way"), [("ping", "requests GET /api/ping/"), ("version", "via create_app.ping")]
)
def test_a_view_that_is_tested_only_over_http(run, name, way):
    lines, output = run(FLASK, name, "-v")
    assert lines[1] == f"tests/test_api.py:9 test_alive {way}"
    assert passed_in_pytest(output) == ["test_alive"]


def test_building_the_router_is_not_called_testing_the_view(run):
    lines, _ = run(FLASK, "quiet")
    assert lines[0].startswith("warning: no test reaches create_app.quiet")
    assert lines[1].startswith("not seen: ")
    assert lines[2] == "possible (only builds the router)"


@needs_go
def test_the_tests_of_a_route_come_before_those_that_build_the_router(run):
    tests = "".join(
        f"func Test{name}(t *testing.T) {{ routes().ServeHTTP("
        f'httptest.NewRecorder(), httptest.NewRequest("GET", {url}, nil)) }}\n'
        for name, url in [
            ("A", '"/users"'),
            ("B", '"/users"'),
            ("C", '"/books/" + t.Name()'),
            ("D", '"/books/7"'),
        ]
    )
    files = {
        "go.mod": "module example.com/shop\n",
        "shop.go": """
            package shop
            import "net/http"
            func users(w http.ResponseWriter, r *http.Request) {}
            func book(w http.ResponseWriter, r *http.Request) {}
            func routes() *http.ServeMux {
                mux := http.NewServeMux()
                mux.HandleFunc("/users", users)
                mux.HandleFunc("/books/{id}", book)
                return mux
            }
        """,
        "shop_test.go": f'package shop\nimport ("net/http/httptest"; "testing")\n{tests}',
    }
    lines, output = run(files, "book", "-v")
    assert "not listed: 2 less likely, which request no route to it; raise limit for them" in lines
    assert passed_in_go(output) == ["TestC", "TestD"]


@needs_go
def test_a_go_test_under_a_build_tag(run):
    files = {
        "go.mod": "module example.com/shop\n",
        "shop.go": "package shop\nfunc target() {}\n",
        "shop_test.go": "//go:build integration && !short && (linux || darwin)\n\n"
        'package shop\nimport "testing"\nfunc TestA(t *testing.T) { target() }\n',
    }
    lines, output = run(files, "target", "-v")
    assert lines[-1] == "run: go test . -run '^(TestA)$' -tags integration"
    assert passed_in_go(output) == ["TestA"]


@pytest.mark.parametrize("bases", ["object", "ABC", "metaclass=ABCMeta"])
def test_inherited_tests(run, bases):
    source = f"""
        from abc import ABC, ABCMeta
        from unittest import TestCase
        from lib import target

        class Common({bases}):
            def test_it(self): target()

        class Middle(Common): ...
        class TestPlain(Middle): ...
        class Unit(Common, TestCase): ...
    """
    _, output = run({"lib.py": "def target(): ...\n", "test_a.py": source}, "target", "-v")
    assert sorted(passed_in_pytest(output)) == ["TestPlain::test_it", "Unit::test_it"]


@pytest.mark.parametrize(
    ("top", "beside"), [("", "pytest.ini"), ("api/", "tests/conftest.py"), ("", "tests/__init__.py")]
)
def test_a_flat_module_beside_the_tests(run, top, beside):
    files = {
        "app.py": "def target(): ...\n",
        "tests/test_a.py": "from app import target\ndef test_it(): target()\n",
        beside: "\n",
    }
    _, output = run({top + path: text for path, text in files.items()}, "target", "-v")
    assert passed_in_pytest(output) == ["test_it"]


@pytest.fixture
def node_modules(root):
    installed = Path(os.environ.get("CODEPITH_TEST_NODE_MODULES", ""))
    if not (installed / "vitest").is_dir() and not os.environ.get("CI"):
        pytest.skip("needs vitest and @playwright/test in CODEPITH_TEST_NODE_MODULES")
    (root / "node_modules").symlink_to(installed)


PACKAGE = {"package.json": '{"type": "module", "devDependencies": {"vitest": "3", "@playwright/test": "1"}}'}


@pytest.mark.slow
def test_a_playwright_spec_in_a_vitest_project(run, node_modules):
    files = {
        "lib.js": "export function target() {}\n",
        "e2e/[id].spec.js": """
            import { test } from '@playwright/test';
            import { target } from '../lib.js';
            test('opens (twice)', () => { target(); });
            test('fails', () => { throw new Error(); });
        """,
    }
    lines, output = run(PACKAGE | files, "target")
    assert lines[-1].startswith("run: npx playwright test ")
    assert "1 passed" in output


@pytest.mark.slow
def test_vitest_runs_where_its_settings_are(run, node_modules):
    files = {
        "p/vite.config.js": "export default { test: { globals: true } };\n",
        "p/lib.js": "export function target() {}\n",
        "p/lib.test.js": "import { target } from './lib.js';\nit('works', () => { target(); });\n",
    }
    lines, output = run(PACKAGE | files, "target")
    assert lines[-1] == "run: cd p && npx vitest run lib.test.js -t works"
    assert re.search(r"Tests +1 passed", output)


@pytest.mark.skipif(not shutil.which("phpunit"), reason="needs phpunit")
def test_phpunit_runs_only_the_test_that_reaches_it(run, root):
    (root / "vendor/bin").mkdir(parents=True)
    (root / "vendor/bin/phpunit").symlink_to(shutil.which("phpunit"))
    files = {
        "phpunit.xml": '<phpunit bootstrap="lib.php"><testsuites><testsuite name="all">'
        "<directory>tests</directory></testsuite></testsuites></phpunit>\n",
        "lib.php": "<?php\nfunction target() { return 1; }\n",
        "tests/LibTest.php": """
            <?php
            namespace Tests;
            class LibTest extends \\PHPUnit\\Framework\\TestCase {
                public function testOne() { $this->assertSame(1, target()); }
                public function testOneMore() { $this->fail(); }
            }
        """,
    }
    _, output = run(files, "target")
    assert "OK (1 test" in output


@pytest.mark.parametrize(
    ("name", "guess"),
    [
        ("send_reminder", "test_jobs.py:1 test_sends_reminders"),
        ("refund", "test_billing.py:1 (the whole file)"),
    ],
)
def test_with_no_edge_tests_are_guessed_from_names(run, name, guess):
    files = {
        "billing.py": "def send_reminder(): ...\ndef refund(): ...\n",
        "test_jobs.py": "def test_sends_reminders(): ...\ndef test_sends_mail(): assert False\n",
        "test_billing.py": "def test_nightly(): ...\n",
    }
    lines, _ = run(files, name)
    assert lines[0].startswith("warning: no test reaches")
    assert lines[2:4] == ["possible (a guess from names; no use was found)", guess]
    assert len(lines) == 5

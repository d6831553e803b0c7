"""The main job on a real repository, with the real model, from a copy installed outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import anyio
import pytest
from mcp import Client, StdioServerParameters

from benchmarks.audit import Programs, audit, read_folder
from tests.real_model import model  # noqa: F401
from tests.trees import commit

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("django"), pytest.mark.timeout(600)]

CHECKOUT = Path(__file__).parents[2]
QUESTION = "check a password against its stored hash"
HASHERS = "django/contrib/auth/hashers.py"
SIGNATURE = 'def check_password(password, encoded, setter=None, preferred="default"):'


def top_three(text):
    return re.findall(r"^([^\s:]+):\d+-\d+ ", text, re.MULTILINE)[:3]


def install(source, folder):
    """Into a new environment that borrows this one's dependencies, but not its codepith."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    python = shutil.which("python", path=paths["scripts"])
    pip = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "-q",
        "--no-deps",
        "--ignore-installed",
    ]
    subprocess.run([*pip, source], check=True)
    assert Path(paths["purelib"], "codepith", "py.typed").exists()
    return shutil.which("codepith", path=paths["scripts"])


@pytest.fixture(params=["wheel", "git URL"])
def installed(request, tmp_path):
    source = tmp_path / "source"
    shutil.copytree(CHECKOUT / "src", source / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(CHECKOUT / name, source)
    commit(source)
    if request.param == "git URL":
        return install(f"git+{source.as_uri()}", tmp_path / "environment")
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, source], check=True
    )
    return install(next(tmp_path.glob("*.whl")), tmp_path / "environment")


def test_find_by_meaning_then_read(django, installed, model):  # noqa: F811
    shutil.rmtree(django / ".codepith", ignore_errors=True)

    async def conversation():
        async with Client(
            StdioServerParameters(command=installed, cwd=django, env=dict(os.environ))
        ) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                assert not result.is_error, result.content
                return result.content[0].text

            # A busy machine may not have reached the file yet. The reply then says so, and an agent asks again.
            while (found := await call("code_search", query=QUESTION)).startswith("partial"):
                await anyio.sleep(1)
            assert HASHERS in top_three(found)
            assert SIGNATURE in await call("get_symbol_context", name=f"{HASHERS}:check_password")
            assert SIGNATURE[:-1] in await call("get_symbol_context", name="check_password")
            while re.search(r"(?m)^Model: .*, loading$", status := await call("code_search_status")):
                await anyio.sleep(0.2)  # No search waits for it.
            assert re.search(r"(?m)^Model: .*, ready$", status)

    anyio.run(conversation)

    def terminal(*words):
        return subprocess.check_output([installed, *words], cwd=django, encoding="utf-8")

    assert HASHERS in top_three(terminal("search", QUESTION))
    assert SIGNATURE in terminal("show", "hashers.check_password")


def test_every_function_and_class_that_ast_sees_has_its_exact_span(django):
    result = audit("python", read_folder(django)["python"], Programs())
    assert result.expected > 30_000
    assert (result.misses, result.wrong_spans) == ([], [])

"""Runs a command of this clone with nothing but Python, from a virtual environment that it keeps in .venv.

python3 run.py codepith --help
python3 run.py pytest -n auto
"""

import os
import subprocess
import sys
from pathlib import Path

CLONE = Path(__file__).resolve().parent
VENV = CLONE / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")


def install(*, with_tools):
    """Does nothing if it has been done for this pyproject.toml."""
    import tomllib

    settings = (CLONE / "pyproject.toml").read_bytes()
    stamp = VENV / ("installed-with-tools" if with_tools else "installed")
    if stamp.is_file() and stamp.read_bytes() == settings:
        return
    print(f"Installing into {VENV}, once.", file=sys.stderr)
    if not any(SCRIPTS.glob("pip*")):
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    tools = tomllib.loads(settings.decode())["dependency-groups"]["dev"] if with_tools else []
    pip = [SCRIPTS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--editable", CLONE, *tools], check=True, stdout=sys.stderr)
    stamp.write_bytes(settings)


def main():
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"codepith needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    program, *arguments = sys.argv[1:]
    try:
        install(with_tools=program != "codepith")
        path = os.pathsep.join([str(SCRIPTS), os.environ.get("PATH", "")])
        sys.exit(subprocess.call([SCRIPTS / program, *arguments], env={**os.environ, "PATH": path}))
    except subprocess.CalledProcessError:
        sys.exit("The installation failed, for the reason above.")
    except FileNotFoundError as error:
        sys.exit(f"There is no {error.filename}. If this clone or its Python has moved, remove {VENV}.")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()

import os
from importlib.util import find_spec

import pytest

from tests.real_model import model  # noqa: F401
from tests.team.s3 import credentials, free_ports, running_s3


@pytest.fixture(autouse=True)
def no_real_cloud(monkeypatch):
    """Unless a test names its own server, S3 is a closed port on loopback."""
    if not find_spec("lancedb") and os.environ.get("CI") != "true":
        pytest.skip("Needs the lancedb extra")
    for name in list(os.environ):
        if name.startswith("AWS_"):
            monkeypatch.delenv(name)
    for name, value in credentials(free_ports(1)[0], "nobody").items():
        monkeypatch.setenv(name, value)


@pytest.fixture(scope="module")
def s3_port(tmp_path_factory):
    with running_s3(tmp_path_factory.mktemp("s3")) as port:
        yield port

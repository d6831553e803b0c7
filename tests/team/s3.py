"""A real S3 server on loopback: SeaweedFS, with one user who may write and one who may only read."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

import pytest

HOST = "127.0.0.1"
BUCKET = "team"
_USERS = {"writer": ["Admin", "Read", "List", "Write"], "reader": ["Read", "List"]}
_SERVICES = ("master", "volume", "filer", "s3")


def free_ports(count):
    with ExitStack() as held:
        return [held.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(count)]


def credentials(port, user):
    """Complete, so that the client never looks for an endpoint, a region or keys anywhere else."""
    return {
        "AWS_ENDPOINT": f"http://{HOST}:{port}",
        "AWS_ALLOW_HTTP": "true",
        "AWS_REGION": "us-east-1",
        "AWS_ACCESS_KEY_ID": f"{user}-key-id",
        "AWS_SECRET_ACCESS_KEY": f"{user}-secret",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "NO_PROXY": HOST,
    }


@contextmanager
def running_s3(folder):
    """Yields its port."""
    if not shutil.which("weed"):
        assert os.environ.get("CI") != "true", "CI needs SeaweedFS's `weed` on PATH"
        pytest.skip("Needs SeaweedFS's `weed` on PATH")
    identities = [
        {
            "name": user,
            "actions": may,
            "credentials": [{"accessKey": f"{user}-key-id", "secretKey": f"{user}-secret"}],
        }
        for user, may in _USERS.items()
    ]
    (folder / "users.json").write_text(json.dumps({"identities": identities}))
    flags = [f"-{service}.port{kind}" for service in _SERVICES for kind in ("", ".grpc")]
    ports = dict(zip(flags, free_ports(len(flags)), strict=True))
    command = [
        *("weed", "server", "-s3", f"-ip={HOST}", f"-ip.bind={HOST}", "-master.telemetry=false"),
        *("-dir=.", "-s3.config=users.json", "-s3.port.iceberg=0", "-master.peers=none"),
        *("-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"),
        *("-master.volumeSizeLimitMB=256", "-volume.max=30", "-volume.minFreeSpace=0"),
        *(f"{flag}={port}" for flag, port in ports.items()),
    ]
    with (
        (folder / "log").open("wb") as log,
        subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) as server,
    ):
        try:
            deadline = time.monotonic() + 90
            while not (
                _status(ports["-s3.port"], "GET", "/")
                and _status(ports["-filer.port"], "POST", f"/buckets/{BUCKET}/") in (201, 409)
            ):
                assert server.poll() is None and time.monotonic() < deadline, (folder / "log").read_text()
                time.sleep(0.1)
            yield ports["-s3.port"]
        finally:
            server.kill()


def _status(port, method, path):
    with suppress(OSError), closing(HTTPConnection(HOST, port, timeout=10)) as connection:
        connection.request(method, path)
        return connection.getresponse().status
    return None

import hashlib
import os
import re
import tarfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest

DJANGO = "Django-5.2.tar.gz"
DJANGO_SHA256 = "1a47f7a7a3d43ce64570d350e008d2949abe8c7e21737b351b6a1611277c6d89"


def download_django():
    # pip would run the distribution's build backend just to download it.
    from pip._internal.models.index import PyPI

    listing = os.environ.get("PIP_INDEX_URL", PyPI.simple_url).rstrip("/") + "/django/"
    with urlopen(listing, timeout=120) as page:
        link = re.search(rf'href="([^"#]*/{re.escape(DJANGO)})', page.read().decode(), re.IGNORECASE)[1]
    with urlopen(urljoin(listing, link), timeout=120) as archive:
        return archive.read()


@pytest.fixture(scope="session")
def django(request, tmp_path_factory):
    """Django's source distribution, unpacked. The archive is downloaded once."""
    archive = Path(request.config.cache.mkdir("django")) / DJANGO
    if not archive.exists() or hashlib.sha256(archive.read_bytes()).hexdigest() != DJANGO_SHA256:
        archive.write_bytes(download_django())
    assert hashlib.sha256(archive.read_bytes()).hexdigest() == DJANGO_SHA256
    folder = tmp_path_factory.mktemp("django").resolve()
    with tarfile.open(archive) as packed:
        packed.extractall(folder, filter="data")
    [root] = folder.iterdir()
    return root

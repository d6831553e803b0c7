import pytest

from tests.memory.shop import SHOP
from tests.trees import write


@pytest.fixture
def shop(project, root):
    write(root, SHOP)
    return project

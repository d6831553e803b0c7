import shutil

import pytest

from tests.graph.marks import FIXTURES, expected_marks, observed_marks, opened

FOLDERS = sorted(path for path in FIXTURES.iterdir() if path.is_dir())


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda path: path.name)
def test_every_use_is_as_marked(folder, root):
    expected = expected_marks(folder)
    assert expected, "the fixture has no marks"
    shutil.copytree(folder, root, dirs_exist_ok=True)
    with opened(root) as (view, relations):
        observed = observed_marks(view, relations)
    assert (sorted(observed - expected), sorted(expected - observed)) == ([], []), "(unmarked, not found)"

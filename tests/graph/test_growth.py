"""The work of a request follows the size of its input. This counts calls, so only the benchmark sees work inside C."""

import cProfile

import pytest

from benchmarks.growth import CASES
from codepith import Project
from tests.trees import write


def calls_for(case, size, root):
    root.mkdir()
    write(root, case.files(size))
    with Project(root) as project:
        project.call("index_repo")
        with cProfile.Profile() as profile:
            reply = project.call(case.tool, **case.arguments).text
    assert case.expected(size) in reply
    return sum(each.callcount for each in profile.getstats())


@pytest.mark.parametrize("name", CASES)
def test_twice_the_growth_takes_about_twice_the_work(name, tmp_path):
    _warm_up, small, middle, large = (
        calls_for(CASES[name], n, tmp_path / str(n)) for n in (30, 100, 200, 400)
    )
    assert large - middle < 2.5 * (middle - small)  # It is 4 times if the work is quadratic.

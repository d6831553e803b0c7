"""The dependencies that an install asks for, on platforms where some have no wheel."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

SETTINGS = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
LINUX = {"sys_platform": "linux", "platform_machine": "x86_64", "platform_version": "#1 SMP"}


def mac(machine, darwin):
    version = f"Darwin Kernel Version {darwin}.6.0: Mon Feb 19 19:45:09 PST 2024"
    return {"sys_platform": "darwin", "platform_machine": machine, "platform_version": version}


def required(system, python):
    environment = {**system, "python_version": python, "python_full_version": f"{python}.0"}
    versions = {}
    for each in map(Requirement, SETTINGS["project"]["dependencies"]):
        if not each.marker or each.marker.evaluate(environment):
            versions[each.name] = each.specifier & versions.get(each.name, "")
    return versions


@pytest.mark.parametrize(
    ("system", "python", "newest_wheel"),
    [
        (LINUX, "3.14", "1.32.0"),
        (LINUX, "3.15", None),
        (mac("arm64", 23), "3.14", "1.32.0"),
        (mac("arm64", 22), "3.13", "1.23.2"),
        (mac("arm64", 22), "3.14", None),
        (mac("x86_64", 23), "3.11", "1.23.2"),
        (mac("x86_64", 23), "3.14", None),
    ],
)
def test_onnxruntime_is_required_only_where_it_has_a_wheel(system, python, newest_wheel):
    versions = required(system, python).get("onnxruntime")
    assert newest_wheel in versions if newest_wheel else versions is None


@pytest.mark.parametrize(
    ("python", "stemmer", "parser"), [("3.14", "PyStemmer", "0.26.1"), ("3.15", "snowballstemmer", "0.27.0")]
)
def test_the_stemmer_and_the_parser_are_those_with_a_wheel(python, stemmer, parser):
    versions = required(LINUX, python)
    assert [name for name in versions if "stemmer" in name.lower()] == [stemmer]
    assert parser in versions["tree-sitter"]


@pytest.mark.parametrize(
    ("name", "with_wheel", "without"),
    [("google-re2", "1.1.20251105", "1.1.20261208"), ("cryptography", "48.0.1", "51.0.1")],
)
def test_an_old_intel_mac_compiles_nothing(name, with_wheel, without):
    versions = required(mac("x86_64", 22), "3.13")[name]
    assert with_wheel in versions and without not in versions

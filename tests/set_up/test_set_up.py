import ast
import importlib
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tests.installed.windows_build import set_required_python

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
DEMO_REQUIREMENTS = PROJECT["project"]["optional-dependencies"]["demo"]
REQUIREMENTS = PROJECT["project"]["dependencies"] + DEMO_REQUIREMENTS


def test_lock_file_satisfies_all_requirements():
    locked = re.findall(r"^([\w-]+)==(\S+)", (ROOT / "requirements.lock").read_text(), re.M)
    for text in REQUIREMENTS + PROJECT["dependency-groups"]["dev"]:
        requirement = Requirement(text)
        versions = [
            version for name, version in locked if name == canonicalize_name(requirement.name)
        ]
        assert versions, f"{requirement.name} is not in requirements.lock"
        assert all(version in requirement.specifier for version in versions), text


def find_imported_distributions(paths):
    imported = set()
    for path in paths:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    owners = packages_distributions()
    return {
        canonicalize_name(owners[module][0])
        for module in imported - sys.stdlib_module_names
        if not module.startswith("chaffinch_")
    }


def get_distribution_names(requirements):
    return {canonicalize_name(Requirement(text).name) for text in requirements}


def test_declared_dependencies_equal_imports_and_only_demo_imports_its_extra():
    paths = {*ROOT.glob("engine/**/*.py"), *ROOT.glob("desktop/**/*.py")}
    demo_paths = set(ROOT.glob("desktop/chaffinch_desktop/demo/*.py"))

    assert find_imported_distributions(paths) == get_distribution_names(REQUIREMENTS)
    assert find_imported_distributions(paths - demo_paths) == get_distribution_names(
        PROJECT["project"]["dependencies"]
    )


@pytest.fixture
def system_packages(monkeypatch, tmp_path):
    """The system_packages module, with an empty directory as PATH."""
    monkeypatch.syspath_prepend(ROOT / "packaging")
    monkeypatch.setenv("PATH", str(tmp_path))
    return importlib.import_module("system_packages")


def test_missing_apt_error_lists_only_missing_dependencies(system_packages):
    with pytest.raises(SystemExit) as exit_info:
        system_packages.ensure_installed(system_packages.QT + system_packages.TESTS)
    assert "no apt" in exit_info.value.code
    assert "Xvfb (in Debian: xvfb)" in exit_info.value.code
    assert "libEGL" not in exit_info.value.code


def test_missing_sudo_error_gives_install_command(system_packages, tmp_path, monkeypatch):
    (tmp_path / "apt-get").touch(0o755)
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    with pytest.raises(SystemExit, match=r"apt-get install .*xvfb"):
        system_packages.ensure_installed(system_packages.TESTS)


def test_run_script_imports_only_standard_library():
    subprocess.run([sys.executable, "-S", "-c", "import run"], cwd=ROOT / "packaging", check=True)


def run_version_check(root, version_info):
    """Run `run.main` of the clone at `root`. Prints "accepted" instead of installing anything."""
    script = (
        f"import run, sys; sys.version_info = {version_info}; "
        "run.prepare_command = lambda _: sys.exit('accepted'); run.main()"
    )
    command = [sys.executable, "-S", "-c", script]
    return subprocess.run(command, cwd=root / "packaging", capture_output=True, text=True).stderr


@pytest.mark.parametrize("version", [(3, 10, 4), (3, 14, 0), (3, 99, 0)])
def test_unsupported_python_error_names_required_version(version):
    minor = int(re.search(r"needs Python 3\.(\d+),", run_version_check(ROOT, version))[1])
    assert PROJECT["project"]["requires-python"] == f">=3.{minor},<3.{minor + 1}"


def test_set_required_python_makes_source_accept_that_version(tmp_path):
    shutil.copytree(ROOT / "packaging", tmp_path / "packaging")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)

    set_required_python(tmp_path, "3.14")

    assert run_version_check(tmp_path, (3, 14, 7)) == "accepted\n"
    project = tomllib.loads((tmp_path / "pyproject.toml").read_text())["project"]
    assert "3.14.7" in SpecifierSet(project["requires-python"])
    assert not re.search(r"python_(full_)?version", (ROOT / "requirements.lock").read_text())

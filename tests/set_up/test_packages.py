"""Packaging code that can be tested without building a package."""

import importlib
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.installed.end_to_end import check_notices

PACKAGING = Path(__file__).parents[2] / "packaging"
RESTART_SCRIPT = """
import pathlib, signal, sys, time, upgrades
upgrades.POLL_INTERVAL_SECONDS = 0.05
signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
upgrades.restart_on_upgrade(pathlib.Path(sys.argv[1]), ["watch"])
print("old", flush=True)
time.sleep(60)
"""


@pytest.fixture
def notices(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return importlib.import_module("notices")


def test_notices_include_python_libraries_and_data_credits(notices, tmp_path):
    bundled = ["DLLs/libssl-3.dll", "DLLs/libffi-8.dll", "python315.dll", "VCRUNTIME140.dll"]
    bundled += ["Library/bin/zstd.dll", *(find_spec(name).origin for name in ("sklearn", "scipy"))]
    (path := tmp_path / "notices").write_text(notices.build_notices(bundled), "utf-8")
    check_notices(path)


def test_library_without_licence_text_fails_build(notices):
    with pytest.raises(SystemExit, match=r"libnew\.dll has no licence text"):
        notices.build_notices(["DLLs/libnew.dll"])


@pytest.mark.parametrize(("is_removed", "expected_output"), [(False, "new watch\n"), (True, "")])
def test_running_program_restarts_on_upgrade_and_exits_on_removal(
    tmp_path, is_removed, expected_output
):
    program, new_program = tmp_path / "chaffinch", tmp_path / "new"
    program.touch()
    new_program.write_text('#!/bin/sh\necho new "$@"\n')
    new_program.chmod(0o755)
    command = [sys.executable, "-S", "-c", RESTART_SCRIPT, program]
    with subprocess.Popen(
        command, cwd=PACKAGING / "frozen", stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout.readline() == "old\n"
        program.unlink() if is_removed else new_program.replace(program)
        assert process.wait(20) == 0
        assert process.stdout.read() == expected_output

import subprocess
import sys
from pathlib import Path

from chaffinch_desktop.demo.temporary_directory import create_temporary_data_directory

EXIT_WITHOUT_CLEANUP_SCRIPT = """
import os
from chaffinch_desktop.demo.temporary_directory import create_temporary_data_directory
with create_temporary_data_directory() as directory:
    print(directory, flush=True)
    os._exit(0)
"""


def test_abandoned_directory_is_removed_and_locked_directory_is_retained(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with create_temporary_data_directory() as running_directory:
        abandoned_directory = Path(
            subprocess.check_output(
                [sys.executable, "-c", EXIT_WITHOUT_CLEANUP_SCRIPT], text=True
            ).strip()
        )
        assert abandoned_directory.exists()
        with create_temporary_data_directory() as second_directory:
            assert set(tmp_path.iterdir()) == {running_directory, second_directory}
    assert not any(tmp_path.iterdir())

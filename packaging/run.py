"""Sets up a clone of Chaffinch and runs it. Needs nothing but Python.

python3 packaging/run.py               the app
python3 packaging/run.py demo          the app on sample mail
python3 packaging/run.py ARGUMENTS     any other chaffinch command
python3 packaging/run.py test [...]    the tests; further arguments go to pytest
python3 packaging/run.py build         the installers for this system, in dist/
python3 packaging/run.py wine [...]    on Linux: the Windows installer, built and tried under Wine
"""

import os
import subprocess
import sys

import environment
import system_packages


def check_python_version() -> None:
    """Exit on any minor version but that of .python-version: the locked wheels depend on it."""
    required_version = (environment.ROOT / ".python-version").read_text().strip()
    running_version = "{}.{}".format(*sys.version_info)
    if running_version != required_version:
        sys.exit(
            f"Chaffinch needs Python {required_version}, and this is {running_version}. "
            f"Run the same command with Python {required_version}."
        )


def prepare_command(arguments: "list[str]") -> "list[str]":
    """Install the dependencies for `arguments`, and return the command line to execute."""
    python = environment.get_executable_path("python")
    if arguments[:1] == ["test"]:
        dependencies = system_packages.QT + system_packages.TESTS
        command = [python, "-m", "pytest", "--numprocesses=4", *arguments[1:]]
        os.chdir(environment.ROOT)
    elif arguments[:1] == ["build"]:
        dependencies = system_packages.QT + system_packages.BUILD
        command = [python, str(environment.PACKAGING / "build.py"), *arguments[1:]]
    elif arguments[:1] == ["wine"]:
        dependencies = system_packages.WINE
        command = [python, "-m", "tests.installed.windows_installer", *arguments[1:]]
        os.chdir(environment.ROOT)
    else:
        dependencies = system_packages.QT if arguments[:1] in ([], ["demo"]) else []
        command = [environment.get_executable_path("chaffinch"), *arguments]
    system_packages.ensure_installed([system_packages.VENV, *dependencies])
    environment.ensure_installed()
    return command


def main() -> None:
    check_python_version()
    try:
        command = prepare_command(sys.argv[1:])
    except subprocess.CalledProcessError as error:
        sys.exit(
            f"Set-up stopped, because this failed: {subprocess.list2cmdline(error.cmd)}\n"
            "Its own message is above. Put that right and run the same command again."
        )
    if sys.platform == "win32":  # os.execv would return the console to the shell too early
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()

"""A fresh, isolated Wine prefix, with a cached download of Python for Windows."""

import os
import re
import shutil
import subprocess
import sys

PYTHON_VERSION = "3.14"  # conda-forge has no win-64 build of 3.15 yet
ICU_VERSION = 78
USER = "Zoë Bird"  # puts a space and a non-ASCII letter in every profile path
_OVERRIDES = "mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=;ucrtbase,mscms=n,b"
_COLOUR_FUNCTIONS = (
    *("GetColorProfileFromHandle", "CloseColorProfile"),
    *("WcsCreateIccProfile", "OpenColorProfileW"),
)


class Wine:
    """A context manager. On exit it kills only the processes of this prefix."""

    def __init__(self, work_directory, display):
        self.work_directory = work_directory
        self.prefix = work_directory / "prefix"
        self.drive = self.prefix / "drive_c"
        self.profile = self.drive / "users" / USER
        self.python = work_directory / "python/python.exe"
        excluded_prefixes = ("PYTHON", "CHAFFINCH", "QT_", "WAYLAND", "WINE", "PIP_FIND_LINKS")
        self.environment = {
            **{
                name: value
                for name, value in os.environ.items()
                if not name.startswith(excluded_prefixes)
            },
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _OVERRIDES,
            "DISPLAY": display,
            "USER": USER,
            "LC_ALL": "C.UTF-8",
        }

    def __enter__(self):
        self._fetch_conda_packages("python", f"python={PYTHON_VERSION}")
        self._fetch_conda_packages("icu", "--no-deps", f"icu={ICU_VERSION}")
        self.__exit__()
        shutil.rmtree(self.prefix, ignore_errors=True)
        assert self.start("wineboot", "--init").wait() == 0
        assert self.start("winecfg", "-v", "win10").wait() == 0
        self._run_wineserver("--wait")
        self._install_missing_system_libraries()
        # Start Wine's services now, so that they do not inherit a later command's output pipe.
        self._run_wineserver("--persistent")
        self.start("wineboot").wait()
        return self

    def __exit__(self, *_):
        self._run_wineserver("--kill")
        self._run_wineserver("--wait")

    def to_windows_path(self, path):
        is_on_drive_c = path.is_relative_to(self.drive)
        full_path = f"C:/{path.relative_to(self.drive)}" if is_on_drive_c else f"Z:{path}"
        return full_path.replace("/", "\\")

    def start(self, *command, environment=None, **options):
        null_streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        return subprocess.Popen(
            ["wine", *map(str, command)],
            env=self.environment | (environment or {}),
            **{"cwd": self.work_directory, **null_streams, **options},
        )

    def run(self, *command, expected_status=0, timeout=120, **options):
        """Return the output. Uses pipes, as Python under Wine cannot write to a Linux file."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = self.start(*command, **pipes, **options)
        output = process.communicate(timeout=timeout)[0].decode(errors="replace")
        assert expected_status in (None, process.returncode), (
            f"{command}: {process.returncode}\n{output}"
        )
        return output

    def _run_wineserver(self, option):
        subprocess.run(["wineserver", option], env=self.environment, stderr=subprocess.DEVNULL)

    def _fetch_conda_packages(self, name, *packages):
        stamp_path = self.work_directory / f"{name}.stamp"
        if stamp_path.exists() and stamp_path.read_text() == repr(packages):
            return
        if not shutil.which("micromamba"):
            sys.exit("Python for Windows comes from conda-forge. Install micromamba to fetch it.")
        server_options = (
            "--root-prefix",
            self.work_directory / "downloads",
            "--prefix",
            self.work_directory / name,
        )
        channel_options = (
            "--platform",
            "win-64",
            "--override-channels",
            "--channel",
            "conda-forge",
        )
        subprocess.run(
            [
                "micromamba",
                "create",
                "--quiet",
                "--yes",
                *server_options,
                *channel_options,
                *packages,
            ],
            env=os.environ | {"CONDA_OVERRIDE_WIN": "10"},
            check=True,
        )
        stamp_path.write_text(repr(packages))

    def _install_missing_system_libraries(self):
        """Add libraries that Windows 10 has and Wine 8 lacks. None is shipped with Chaffinch."""
        python, system = self.python.parent, self.drive / "windows/system32"
        icu = [
            self.work_directory / f"icu/Library/bin/icu{part}{ICU_VERSION}.dll"
            for part in ("uc", "dt")
        ]
        for library in (python / "ucrtbase.dll", *icu):  # NumPy needs crealf
            (system / library.name).unlink(missing_ok=True)
            shutil.copy(library, system)
        # Random numbers for Rust extension modules; character sets and colour profiles for Qt.
        self._build_forwarding_dll(
            system / "bcryptprimitives.dll", ProcessPrng="advapi32.SystemFunction036"
        )
        exports = subprocess.check_output(["objdump", "-p", icu[0]], text=True)
        names = re.findall(rf"\] (ucnv_\w+)_{ICU_VERSION}$", exports, re.M | re.I)
        self._build_forwarding_dll(
            system / "icuuc.dll", **{n: f"icuuc{ICU_VERSION}.{n}_{ICU_VERSION}" for n in names}
        )
        self._build_forwarding_dll(system / "mscms.dll", **dict.fromkeys(_COLOUR_FUNCTIONS, "fail"))
        # _wmi and CopyFile2 crash in Wine 8, and Python has a fallback for both.
        (python / "DLLs/_wmi.pyd").unlink(missing_ok=True)
        (python / "Lib/sitecustomize.py").write_text("import _winapi\ndel _winapi.CopyFile2\n")

    def _build_forwarding_dll(self, path, **exports):
        """Build a DLL whose `exports` forward to other DLLs, or to `fail`, which returns 0."""
        object_path, names = self.work_directory / "fail.o", self.work_directory / "exports.def"
        source = b".globl fail\nfail: xor %eax,%eax\nret\n"
        subprocess.run(["as", "-o", object_path], input=source, check=True)
        subprocess.run(["objcopy", "-O", "pe-x86-64", object_path], check=True)
        lines = "".join(f"{name} = {target}\n" for name, target in exports.items())
        names.write_text(f"LIBRARY {path.name}\nEXPORTS\n{lines}")
        path.unlink(missing_ok=True)
        link = ["ld", "-m", "i386pep", "--shared", "-e", "0"]
        subprocess.run([*link, "-o", path, object_path, names], check=True)

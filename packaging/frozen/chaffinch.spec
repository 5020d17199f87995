# The PyInstaller spec. `python3 packaging/run.py build` renders the icons and then runs it.
import sys
from fnmatch import fnmatch
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, str(Path(SPECPATH).parent))
import notices
from environment import BUILD, ROOT

# Bundled because they are often absent or named differently outside Debian. All other system
# libraries, including OpenSSL, load from the host so that they get its security updates.
BUNDLED_SYSTEM_LIBRARIES = [
    *("libbz2.*", "libxcb-cursor.*", "libxcb-icccm.*", "libxcb-image.*", "libxcb-keysyms.*"),
    *("libxcb-render-util.*", "libxcb-util.*"),
]
EXCLUDED_PATTERNS = [
    "*direct_url.json",  # contains the path of the build directory
    *("*Qt6Qml*", "*Qt6Quick*", "*Qt6EglFS*", "*Qt6EglFs*", "*virtualkeyboard*"),
    *("*/egldeviceintegrations/*", "*/generic/*", "*qeglfs*", "*qlinuxfb*", "*qminimalegl*"),
    *("*qvkkhrdisplay*", "*qvnc*", "*qpdf*"),
    *("api-ms-win-*", "ucrtbase.dll"),  # part of Windows 10
    "*opengl32sw*",  # the window draws nothing with OpenGL
]


def filter_entries(entries):
    return [
        entry
        for entry in entries
        if not any(fnmatch(entry[0], pattern) for pattern in EXCLUDED_PATTERNS)
    ]


analysis = Analysis(
    ["launch.py"],
    datas=[
        *collect_data_files("chaffinch_resources"),
        (str(ROOT / "docs"), "chaffinch_resources/docs"),
        *collect_data_files("publicsuffixlist", includes=["*.dat"]),
        *copy_metadata("chaffinch"),
        # The `demo` extra: these load their plugins through entry points.
        *copy_metadata("pymap"),
        *copy_metadata("pysasl"),
    ],
    hiddenimports=[
        *collect_submodules("chaffinch_desktop"),
        *collect_submodules("chaffinch_resources"),
        *collect_submodules("isal"),
        *collect_submodules("proxyprotocol"),
        *collect_submodules("pymap.token"),
        *collect_submodules("pysasl"),
        *collect_submodules("turbohtml"),
    ],
    excludes=[
        *("curses", "hypothesis", "mypy", "psutil", "pytest", "readline", "setuptools"),
        *("tkinter", "_pytest"),
    ],
)
if sys.platform == "linux":
    analysis.exclude_system_libraries(BUNDLED_SYSTEM_LIBRARIES)
binaries, datas = filter_entries(analysis.binaries), filter_entries(analysis.datas)

sources = [source for _, source, _ in [*analysis.scripts, *analysis.pure, *binaries]]
(BUILD / notices.FILE_NAME).write_text(notices.build_notices(sources), encoding="utf-8")
datas.append((notices.FILE_NAME, str(BUILD / notices.FILE_NAME), "DATA"))

archive = PYZ(analysis.pure)


def build_exe(name, **options):
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, **options)


if sys.platform == "win32":
    # A Windows executable is either a console or a GUI application, so build both.
    icon = str(BUILD / "chaffinch.ico")
    programs = [
        build_exe("chaffinch", icon=icon),
        build_exe("chaffinch-app", icon=icon, console=False),
    ]
else:
    programs = [build_exe("chaffinch", console=sys.platform != "darwin")]
collection = COLLECT(*programs, binaries, datas, name="chaffinch")

if sys.platform == "darwin":
    BUNDLE(
        collection,
        name="Chaffinch.app",
        icon=str(BUILD / "chaffinch.icns"),
        bundle_identifier="app.chaffinch.Chaffinch",
        version=version("chaffinch"),
        info_plist={"LSUIElement": True, "NSHighResolutionCapable": True},  # no Dock icon
    )

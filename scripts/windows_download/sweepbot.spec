# PyInstaller's recipe: one folder, in which the app and the command line share their libraries.
import os
import sys
from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(SPECPATH).parents[1]
sys.path.insert(0, str(ROOT))
# conda's Python keeps its DLLs here, and only an activated shell has that on its path.
os.environ["PATH"] = os.pathsep.join([str(Path(sys.base_prefix, "Library", "bin")), os.environ["PATH"]])

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from bot.support.dependencies import LIBRARIES
from scripts.windows_download import licences, runtime

LOADED_FROM_C = "numba._devicearray", "numba.mviewbuf", "numba.np.ufunc._num_threads"
UNUSED_MODULES = (
    "dask distributed hypothesis pygame pytest setuptools IPython tzdata "
    "PySide6.QtNetwork PySide6.QtQml PySide6.QtOpenGL numba.cuda numba.tests"
).split()
UNUSED_FILES = (
    "*opencv_videoio_ffmpeg*",
    "*opengl32sw.dll",
    "ucrtbase.dll",  # Windows 10 and later use their own
    "*Qt6Network.dll",
    "*qtuiotouchplugin.dll",
    "*mpl-data/sample_data/*",
    "*_tcl_data/tzdata/*",
)


def is_used(entry):
    name = Path(entry[0]).as_posix()
    if "PySide6/translations/" in name:
        return "zh_CN" in name
    return not any(fnmatch(name, pattern) for pattern in UNUSED_FILES)


found = Analysis(
    [str(Path(SPECPATH, "start.py"))],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "templates"), "bot/templates"),
        *collect_data_files("bot"),
        *(file for library in LIBRARIES.values() for file in copy_metadata(library.package)),  # for doctor
    ],
    hiddenimports=[*collect_submodules("bot"), *LIBRARIES, *LOADED_FROM_C],
    excludes=UNUSED_MODULES,
    noarchive=True,  # or each program would carry its own copy of every module
    hooksconfig={"matplotlib": {"backends": ["Agg", "pdf", "svg"]}},
    module_collection_mode={"bot": "pyz+py"},  # the compile cache is named after the sources
)
files = runtime.with_newest_runtime(list(filter(is_used, found.binaries + found.datas)))

modules = PYZ(found.pure)
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, upx=False)
    for name, console in (("sweepbot", True), ("sweepbot-app", False))
]
COLLECT(*programs, files, name="sweepbot", upx=False)
licences.gather((source for _, source, _ in [*files, *found.pure]), ROOT, Path(DISTPATH, "sweepbot", "licences"))

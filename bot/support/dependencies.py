"""The libraries that sweepbot needs, and what to do when one will not load."""

import sys
import traceback
from importlib import import_module
from typing import NamedTuple

from bot.support.errors import SweepbotError
from bot.support.language import _, sentences


class Library(NamedTuple):
    package: str  # its name for pip
    only_for: str = ""  # what is lost without it, if that is not everything


LIBRARIES = {  # by the module that loads its compiled part
    "numpy": Library("numpy"),
    "scipy.ndimage": Library("scipy"),
    "llvmlite.binding": Library("llvmlite"),
    "numba": Library("numba"),
    "cv2": Library("opencv-python-headless"),
    "PIL.Image": Library("pillow"),
    "matplotlib.ft2font": Library("matplotlib"),
    "mss": Library("mss"),
    "ms_toollib": Library("ms-toollib", _("Replays and ZiNi will not work.")),
    "PySide6.QtWidgets": Library("PySide6-Essentials", _("The app and the overlay will not work.")),
}
_BY_TOP_MODULE = {module.partition(".")[0]: library for module, library in LIBRARIES.items()}
_RUNTIME_ADDRESS = "https://aka.ms/vs/17/release/vc_redist.x64.exe"


class LibraryError(SweepbotError):
    """A library that is missing, or cannot load on this machine."""


def loaded_version(module: str) -> str:
    """Import one of `LIBRARIES`, and return its version."""
    from importlib.metadata import PackageNotFoundError, version

    try:
        import_module(module)
        return version(LIBRARIES[module].package)
    except PackageNotFoundError:  # another package provides it, as opencv-python does cv2
        return str(getattr(sys.modules[module], "__version__", "?"))
    except (ImportError, OSError) as error:
        raise load_failure(error) or _failure(LIBRARIES[module], error) from error


def load_failure(error: ImportError | OSError) -> LibraryError | None:
    """None unless one of `LIBRARIES` was being imported."""
    frames = (frame for frame, _line in traceback.walk_tb(error.__traceback__))
    modules = [frame.f_globals.get("__name__", "") for frame in frames if frame.f_code.co_name == "<module>"]
    for module in getattr(error, "name", None) or "", *reversed(modules):
        if library := _BY_TOP_MODULE.get(module.partition(".")[0]):
            return _failure(library, error)
    return None


def _failure(library: Library, error: Exception) -> LibraryError:
    named = {
        "package": library.package,
        "cause": str(error).strip().partition("\n")[0],
        "address": _RUNTIME_ADDRESS,
    }
    if isinstance(error, ModuleNotFoundError) and error.name in _BY_TOP_MODULE:
        return LibraryError(
            _("{package} is not installed. Install it: python -m pip install {package}").format(**named)
        )
    if library.package.startswith("opencv"):
        cure = _(
            "The full OpenCV cannot load on Windows N or on a server. Run: python -m pip uninstall "
            "opencv-python, then: python -m pip install --force-reinstall {package}"
        )
    elif sys.platform == "win32":
        cure = _(
            "It needs Microsoft's C++ runtime (MSVCP140.dll). Install that from {address} and try again."
        )
    else:
        cure = _("Install it again: python -m pip install --force-reinstall {package}")
    return LibraryError(
        sentences(_("{package} cannot be loaded ({cause}).").format(**named), cure.format(**named))
    )

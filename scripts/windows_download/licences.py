"""Gathers the licences of all that the download holds."""

import json
import re
import shutil
import sys
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|^metadata$", re.IGNORECASE)  # some have only the last
_PREAMBLE = """sweepbot is under the MIT licence. Each folder here has the terms of one library.

Qt and PySide6 are used unchanged under the GNU LGPL, version 3. Their source is at https://code.qt.io,
and their files in _internal/PySide6 may be replaced. That licence's text is in
opencv-python-headless/LICENSE-3RD-PARTY.txt, and the GPL that it builds on is in numpy/LICENSE.txt.

"""


def gather(bundled: Iterable[str], project: Path, folder: Path) -> None:
    """`bundled` holds the paths from which the download's files were taken."""
    sources, index = {Path(path) for path in bundled if path}, []
    _copy([project / "LICENSE"], folder / "sweepbot")
    _copy(Path(sys.base_prefix).glob("LICENSE*"), folder / "python")  # python.org's covers its DLLs too
    for library in distributions():
        files = [Path(str(library.locate_file(file))) for file in library.files or ()]
        if library.name != "sweepbot" and (library.name == "pyinstaller" or sources.intersection(files)):
            texts = (file for file in files if _LICENCE_FILE.search(file.name) and ".py" not in file.suffix)
            _copy(texts, folder / library.name)
            index.append(f"{library.name} {library.version}: {_licence_name(library)}")
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):  # conda's Python comes in parts
        part = json.loads(record.read_text(encoding="utf-8"))
        if sources.intersection(Path(sys.base_prefix, file) for file in part["files"]):
            _copy(Path(part["extracted_package_dir"]).glob("info/licenses/**/*"), folder / part["name"])
            index.append(f"{part['name']} {part['version']}: {part['license']}")
    (folder / "README.txt").write_text(_PREAMBLE + "\n".join(sorted(index, key=str.lower)), encoding="utf-8")


def _licence_name(library: Distribution) -> str:
    named = library.metadata.get("License-Expression") or library.metadata.get("License", "")
    return named if named and "\n" not in named else "see its folder"


def _copy(files: Iterable[Path], folder: Path) -> None:
    """Flat, since Windows limits a path's length. A name that is taken gets its folder's name too."""
    for file in filter(Path.is_file, files):
        folder.mkdir(parents=True, exist_ok=True)
        target = folder / file.name
        shutil.copyfile(file, folder / f"{file.parent.name}-{file.name}" if target.exists() else target)

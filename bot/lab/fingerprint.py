"""A digest of the code and the weights that decide a game, wherever their files lie."""

import ast
import hashlib
from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib import import_module
from pathlib import Path

_DECIDE_NOTHING = {"checkpoint", "compile_cache", "errors", "fingerprint", "language", "paths", "workers"}
_WEIGHTS = ".json", ".npy", ".npz"


def fingerprint(functions: Iterable[Callable[..., object]]) -> str:
    """It covers their modules, all that those import from their package, and the weights that they name.

    File names, imports, docstrings, lines of comment and the order of definitions do not count.
    """
    modules = {(each.func if isinstance(each, partial) else each).__module__ for each in functions}
    return _digest(frozenset(modules))


@cache
def _digest(modules: frozenset[str]) -> str:
    parts = sorted(part for module in modules for part in _parts_from(module))
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def _parts_from(start: str) -> list[bytes]:
    package = start.partition(".")[0]
    folder = Path(next(iter(import_module(package).__path__)))
    modules, parts, texts = [start], list[bytes](), set[object]()
    for module in modules:
        place = folder.joinpath(*module.split(".")[1:])
        file = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        if not file.is_file():  # a name that was imported from a module
            continue
        source = file.read_text(encoding="utf-8")
        nodes = list(ast.walk(ast.parse(source)))
        parts += _statements(source, nodes)
        texts |= {node.value for node in nodes if isinstance(node, ast.Constant)}
        for name in _imported(nodes):
            path = name.split(".")
            if path[0] == package and path[1:] and _DECIDE_NOTHING.isdisjoint(path) and name not in modules:
                modules.append(name)
    names = {Path(text).name for text in texts if isinstance(text, str) and text.endswith(_WEIGHTS)}
    weights = (file for file in folder.rglob("*") if file.name in names)
    return parts + [file.read_bytes().replace(b"\r\n", b"\n") for file in weights]


def _imported(nodes: list[ast.AST]) -> Iterable[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{each.name}" for each in node.names)


def _statements(source: str, nodes: list[ast.AST]) -> list[bytes]:
    """A module's definitions as text, which unlike a syntax tree is the same in every Python."""
    lines = dict(enumerate(source.split("\n"), 1))

    def numbers(node: ast.stmt) -> range:
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
        return range(first, (node.end_lineno or first) + 1)

    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom) or (
            isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        ):
            lines |= dict.fromkeys(numbers(node), "")
    code = {number: line for number, line in lines.items() if line.strip()[:1] not in ("", "#")}
    top_level = (each for each in ast.iter_child_nodes(nodes[0]) if isinstance(each, ast.stmt))
    texts = ("\n".join(code[number] for number in numbers(each) if number in code) for each in top_level)
    return [text.encode() for text in texts if text]

"""Only a class and a program together make a known game."""

import os
from pathlib import Path

import pytest

from bot.desktop.base import Window
from bot.desktop.programs import program_of
from bot.live import known_games


@pytest.mark.parametrize(
    ("kind", "program", "known"),
    [
        ("扫雷", "winmine.exe", True),
        ("Minesweeper", "MineSweeper.exe", True),
        ("TMain", "ms_arbiter.exe", True),
        ("winemine.exe", "winemine.exe", True),
        ("Sgt-mines", "sgt-mines", True),
        ("TMain", "editor.exe", False),
        ("Minesweeper", "WINWORD.EXE", False),
        ("winword.exe", "WINWORD.EXE", False),
        ("TkTopLevel", "Minesweeper notes.exe", False),
        ("Minesweeper", None, False),
    ],
)
def test_a_known_game(monkeypatch, kind, program, known):
    monkeypatch.setattr(known_games, "program_of", lambda _window: program and Path(program))
    assert known_games.is_game_program(Window(1, "Minesweeper", kind)) == known


def test_a_windows_program_is_found_by_its_process():
    assert program_of(Window(1, process=os.getpid())).name.lower().startswith("python")
    assert program_of(Window(1)) is program_of(Window(1, process=2**40)) is None

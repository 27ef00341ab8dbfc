"""Flags and mines of no game in particular, in black on white, each in several forms."""

from math import cos, pi, sin

from scripts.art import classic
from scripts.art.canvas import BLACK, WHITE, Canvas


def flag(form: int) -> Canvas:
    canvas = Canvas(WHITE)
    if form % 5 == 0:
        return classic.flag(canvas, BLACK, BLACK)
    side = 1 if form < 6 else -1  # which way the cloth flies
    pole, tip = 8 - 3 * side, 8 + 4.4 * side
    canvas.line([(pole, 3.4), (pole, 12.6)], 0.9 + form % 2 * 0.6, BLACK)
    if form % 5 == 3:
        canvas.box(min(pole, tip), 3.2, max(pole, tip), 8, BLACK)
    else:
        canvas.polygon([(pole, 3), (tip, 5.8), (pole, 8.6)], BLACK)
    if form % 5 == 4:
        canvas.line([(pole - 2, 12.6), (pole + 2, 12.6)], 1.4, BLACK)
    return canvas


def mine(form: int) -> Canvas:
    canvas = Canvas(WHITE)
    spikes, radius = (0, 8, 6, 4, 8)[form % 5], (4.4, 4, 3.6, 4, 3)[form % 5]
    canvas.disc(8, 8, radius, BLACK)
    for spike in range(spikes):
        angle = 2 * pi * spike / spikes
        canvas.line([(8, 8), (8 + 5.4 * sin(angle), 8 + 5.4 * cos(angle))], 1, BLACK)
    if form >= 5:
        canvas.disc(6.7, 6.7, 1.1, WHITE)
    return canvas

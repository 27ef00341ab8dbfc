"""Hints drawn on the game itself. Every screen grab shows them, so the watcher takes them out of its own.

    events --hints--> marks --marked_screen--> a drawing --process--> window

Only `window` uses Qt.
"""

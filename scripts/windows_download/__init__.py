"""Builds the Windows download. `__main__.py` says how."""

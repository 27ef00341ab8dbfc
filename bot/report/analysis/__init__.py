"""The report of `analyze`, and live hints."""

"""The report of `stats`."""

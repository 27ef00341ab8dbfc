"""The report of `rate`."""

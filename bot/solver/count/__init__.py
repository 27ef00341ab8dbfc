"""Enumeration: counting and sampling the layouts that fit a position."""

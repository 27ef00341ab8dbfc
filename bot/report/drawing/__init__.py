"""Boards as text and as pictures; animations and plots."""

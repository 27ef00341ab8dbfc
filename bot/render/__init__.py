"""Boards as text, pictures and animations, and plots."""

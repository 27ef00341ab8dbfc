"""Choosing a cell when none is proven safe."""

"""Why a cell is certain, and why a position is impossible."""

"""Saving clicks: which proven cells to open next, and how.

step      a click on a safe cell, or a chord with the flags that it still needs
lone      a safe cell that is no zero and touches none, so that no opening will ever uncover it
premium   what a chord would save: the lone cells and the opening that it uncovers, less its presses
rival     another cell, on which a chord could open or use some of a step's cells
"""

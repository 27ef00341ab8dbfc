"""The fewest presses that clear a board whose mines are known.

A way to play is a set of numbers to chord. It costs a press for each chord, each mine beside a chord, each
chain, and each lone cell that no chord opens.

lone    a safe cell that is no zero and touches none
chain   chords and openings that open one another, so that one click starts them all
"""

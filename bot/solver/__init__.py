"""Deduction, counting and guessing. Sees a `Position`, never the hidden mines.

clue       an opened number; it *needs* the mines around it that are not yet proven
unknown    a covered cell that is proven neither safe nor a mine
frontier   the unknown cells that touch a clue; the other unknown cells are the *interior*
group      frontier cells that touch the same clues, and so are interchangeable
component  groups that are linked by clues
stage      one way to prove cells: single clues, subtraction, RREF or counting
layout     one way to place the remaining mines that fits every clue
risk       the share of layouts with a mine in a cell; *safety* is the rest
"""

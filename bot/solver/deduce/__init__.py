"""The quick stages of deduction, and the order in which all stages run."""

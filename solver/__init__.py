"""Rules, boards and search. Standard library only."""

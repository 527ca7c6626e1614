"""Reading a grid as Sudoku."""

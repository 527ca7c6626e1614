"""The one backtracking search, and what is asked of it."""

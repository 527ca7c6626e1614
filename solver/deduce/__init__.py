"""Hints: the reasoning that a player could follow."""

"""Boards and labels as text."""

"""Boards drawn from nothing."""

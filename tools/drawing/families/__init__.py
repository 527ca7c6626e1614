"""Screens of the boards that need a painter of their own."""

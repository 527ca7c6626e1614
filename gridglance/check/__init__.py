"""Comparing recognition with labelled images."""

"""Builds the static app: the page, with the reader compiled for the browser."""

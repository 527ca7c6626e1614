"""Pixels: files, resampling, colour and the networks that look at them."""

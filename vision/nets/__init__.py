"""The networks: one runner, and a small module for what each takes and gives.

Training imports those modules too, so that the two cannot drift apart.
"""

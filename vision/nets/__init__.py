"""The networks: one runner, and a small module for what each takes and gives."""

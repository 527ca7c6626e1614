"""The one exception that bad input raises."""


class GridglanceError(Exception):
    """Input that cannot be used. The message is one sentence for a person, naming the cause."""

"""Writing symbols onto a picture of a board, and leaving its markings whole."""

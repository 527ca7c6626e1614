"""One step of reasoning as a picture."""

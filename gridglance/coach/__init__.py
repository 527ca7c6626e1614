"""Walk-throughs and ratings as text and as self-contained pages."""

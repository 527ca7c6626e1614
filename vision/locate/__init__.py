"""Finding where boards lie, with no puzzle in mind."""

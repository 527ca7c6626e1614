"""What can be seen in a placed grid, with no puzzle in mind."""

"""One kind of deduction a file."""

"""The checker, and what it knows about each exercise."""

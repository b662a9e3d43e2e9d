"""Where texts come from: the installed reviews, optional downloads, and your own files."""

"""What the points say against a fit: a wrong shape, or a wrong point (lessons 7 and 15)."""

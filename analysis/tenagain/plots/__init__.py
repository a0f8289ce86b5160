"""Charts: choosing one for a sweep's shape, and drawing it."""

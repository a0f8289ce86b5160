"""Characters and gear as people write them, and the records that they become."""

"""Reading what people write, and errors that name their place."""

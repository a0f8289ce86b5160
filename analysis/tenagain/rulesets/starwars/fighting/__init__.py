"""The rules that only a whole fight needs. They build on those of a single attack."""

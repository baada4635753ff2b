"""Finding text that fits its box, and will still be hard to read or be cut into."""

"""The files that we write: their names, how each is replaced whole, and which are ours."""

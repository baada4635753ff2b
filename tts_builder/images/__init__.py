"""Image files: their size, the files that they name, and their pixels."""

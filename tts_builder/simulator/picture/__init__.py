"""A picture of a save's table, drawn from its own meshes, images and transforms."""

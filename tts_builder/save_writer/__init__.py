"""Writing for Tabletop Simulator: objects, meshes and the save."""

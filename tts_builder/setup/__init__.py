"""From places and steps to the Global script and the panel of a save."""

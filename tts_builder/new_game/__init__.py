"""`new`: a game of one's own, from the starter, another game, a table or a folder of images."""

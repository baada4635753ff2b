"""Games that have no game file: a lone table, or a folder of card images."""

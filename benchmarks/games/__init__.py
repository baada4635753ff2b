"""Whole games of Ruinous and Reef, played by seeded random players."""

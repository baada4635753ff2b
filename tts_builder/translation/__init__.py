"""A game in other languages: finding, applying and checking the files under lang/."""

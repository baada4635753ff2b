"""From documents to a `Game`: includes, tables, defaults and the look of each piece."""

"""The rules as a book: Markdown, the game's pieces and its table, typeset by Typst."""

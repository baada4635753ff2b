"""What a game is: validated and immutable. It knows no file format, and of TTS only sizes."""

"""Plane geometry in millimetres, with y growing downwards. It knows no game and no TTS."""

"""A headless TTS table. It reads only a save, runs its Lua, and judges what comes of it."""

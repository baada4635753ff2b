"""An SVG as a layout: its art stays, and its texts and named elements become layers."""

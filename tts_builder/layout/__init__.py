"""From a layout and an item's fields to a display list, with its text set in type."""

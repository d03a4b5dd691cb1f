"""The window. It only shows and asks: one file for each pane, page or dialog."""

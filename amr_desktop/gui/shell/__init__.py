"""The frame around the pages: the rail, the top bar, and their dialogs."""

"""The live panes, which draw the monitor's latest snapshot."""

"""Builds the installers: `./run build windows` and `./run build linux`."""

"""The parts from which every page is built."""

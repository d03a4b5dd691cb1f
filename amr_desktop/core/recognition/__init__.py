"""Telling which machine a sound is."""

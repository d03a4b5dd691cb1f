"""Figures and documents made from history and evaluations."""

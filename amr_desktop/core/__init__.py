"""Arrays in, values out: features, classifiers, limits and verdicts. No input or output."""

"""The Reports page: yield, causes and control charts."""

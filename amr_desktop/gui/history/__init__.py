"""The History page: find a result, open it, and act on it."""

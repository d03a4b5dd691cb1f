"""The Products page: what the station can test, and every change to it."""

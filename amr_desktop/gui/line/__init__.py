"""The Line page: the PLC and the broker."""

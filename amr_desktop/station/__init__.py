"""The live loop and the test cycle. Knows no Qt and no protocol."""

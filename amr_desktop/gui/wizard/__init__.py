"""The record-and-train wizard: from an empty bench to a released product."""

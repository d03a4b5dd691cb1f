"""The station's settings, its PIN, its backups and its audit trail."""

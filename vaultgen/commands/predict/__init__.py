"""The command that scores new rows."""

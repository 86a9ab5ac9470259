"""Finds installed files, imports and versions without running them, and watches for changes."""

"""Reads built-in sets, IDX files and users' tables, each into one `Dataset`."""

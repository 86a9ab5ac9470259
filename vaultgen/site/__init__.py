"""Turns any Obsidian vault into a static site."""

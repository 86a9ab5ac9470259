"""Obsidian's file formats: names, links, escaping, properties, canvas and bases."""

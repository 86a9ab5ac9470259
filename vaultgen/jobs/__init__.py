"""Runs functions in parallel, and caches each result under the content of what it depends on."""

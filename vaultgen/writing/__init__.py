"""Turns results into notes: templates, number formats and worked arithmetic."""

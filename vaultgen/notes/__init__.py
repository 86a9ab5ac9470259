"""What a note is: drafts, templates, formats, worked arithmetic, and the values users quote."""

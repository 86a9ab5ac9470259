"""The prose of the notes, and the HTML, CSS and scripts of the site."""

"""One theme, and the plots that several notes share: finished numbers in, a figure out."""

"""One theme and the plots: finished arrays in, bytes out."""

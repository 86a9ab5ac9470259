"""The small data sets and experiments that several lessons share."""

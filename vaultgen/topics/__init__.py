"""One module per note or close family: it asks for results and gives values and figures."""

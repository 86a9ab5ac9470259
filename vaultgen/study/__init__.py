"""One build's data, models and shared results, as the topics ask for them."""

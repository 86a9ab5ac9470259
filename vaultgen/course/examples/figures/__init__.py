"""The figures of the shared examples."""

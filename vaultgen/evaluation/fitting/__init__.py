"""Builds estimators, fits them, and keeps what they predicted and learned."""

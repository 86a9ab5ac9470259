"""`vaultgen predict`: applies a vault's model to new rows."""

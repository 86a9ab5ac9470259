"""Plans every file of a vault in memory. Start at planner.py."""

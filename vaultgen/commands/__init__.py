"""The commands build, check and predict, and the watcher that repeats a build."""

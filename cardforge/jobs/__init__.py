"""One file for each command's work. What several share is in `steps`."""

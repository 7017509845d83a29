"""The interface that every game implements, and the loop that plays one."""

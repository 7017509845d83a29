"""What every game offers, and the loop that plays one."""

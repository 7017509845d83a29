"""Playing many games, and judging them."""

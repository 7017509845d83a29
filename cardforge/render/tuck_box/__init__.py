"""A tuck box: what it holds, its flat shape, where that lies on paper, and what is printed on it."""

"""The first pass over a rules file, which learns its names."""

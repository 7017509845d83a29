"""The routines that every compiled game shares. Python never runs them: `ir.from_python` compiles them.

Cards, piles, players, teams, designs and words are numbered from 1, and 0 is none of them. A set of players
is a mask with bit n for player n.
"""

"""The first release's Python rules, kept only to replay logs of format 1.

Their action numbers, events and draws on the random stream are that format, so none of them may change.
"""

from cardforge.games.format1.plant import Plant
from cardforge.games.format1.smiting import Smiting
from cardforge.games.format1.ubiquity import Ubiquity

GAMES = {"plant": Plant, "smiting": Smiting, "ubiquity": Ubiquity}

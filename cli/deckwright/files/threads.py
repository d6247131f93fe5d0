from deckwright.files.processes import THREADS as THREADS
from deckwright.files.processes import side_by_side as side_by_side

"""How much a file from a stranger may ask for."""

FILE_BYTES = 50_000_000
# A value takes far more memory than its text does, so short ones are limited by their number too.
FILE_VALUES = 4_000_000
RULESET_VALUES = 100_000
COLUMNS = 1_000
NESTING = 64
NUMBER_FORMAT_CHARACTERS = 255
WORKBOOK_SECONDS = 60
WORKBOOK_MEMORY_BYTES = 800_000_000

DOWNLOAD_SECONDS = 60

POOL_CARDS = 200_000
DECK_COPIES = 100_000
CARD_VERSIONS = 1_000
# A longer cost is text, and no sum of resources.
RESOURCE_COST_CHARACTERS = 200

FORMULA_CHARACTERS = 2_000
FORMULA_STEPS = 1_000_000
VALUE_CHAIN = 16
# Well within the stack of every Python, so that a ruleset that works on one works on all.
NESTING_WITH_VALUES = 160
# Any formula may take a few steps. Those beyond come out of one reserve for the whole deck.
FREE_STEPS = 1_000
RESERVE_STEPS = 4_000_000
NUMBER_DIGITS = 100
# A sum of fractions has a longer denominator than any of them.
TOTAL_DIGITS = 1_000
CLAUSE_TEXT_CHARACTERS = 10_000
CLAUSE_WORDING_CHARACTERS = 200

FIT_TERMS = 30
FIT_GROUPS = 40
FIT_CHARACTERS = 10_000_000
# Of more cards than this, a fit learns from an even sample, and judges them all.
FIT_CARDS = 5_000

BALANCE_CARDS = 1_000
BALANCE_DECK_COPIES = 1_000
BALANCE_GAMES = 1_000_000

# Of the processor's time, for one move of a designer's own game.
MOVE_SECONDS = 5
SEARCH_EFFORT = 100_000

PRINTED_FACES = 20_000
PRINTED_CHARACTERS = 200_000_000
IMAGE_PIXELS = 64_000_000
CACHE_BYTES = 1_000_000_000
SVG_SECONDS = 10
SVG_MEMORY_BYTES = 900_000_000
FONT_SECONDS = 60
FONT_MEMORY_BYTES = 900_000_000
FOLDER_FILES = 50_000
KEYWORDS = 5_000
KEYWORD_CHARACTERS = 60
AID_CARDS = 500
AID_CHARACTERS = 100_000
# Repeated lines, and apart from those, spaces and tokens.
AID_PARTS = 10_000
FACE_CHARACTERS = 500_000
TEMPLATE_SECONDS = 5
TEMPLATE_MEMORY_BYTES = 4_000_000_000

# In the studio.
STUDIO_FOLDERS = 500
OPEN_FILES = 16
UNDO_STEPS = 200
PASTED_ROWS = 2_000
FILE_VERSIONS = 50
VERSIONS_BYTES = 200_000_000
TABLE_CARDS = 1_000
SHOWN_FINDINGS = 100

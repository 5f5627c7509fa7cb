"""How much the service takes on, under any front end."""

RECORD_BYTES = 256 * 1024
FILE_BYTES = 4_000_000  # A file that may be a study. As JSON it can take twice that.
STUDY_MOVES = 200_000
LINK_CHARACTERS = 3_000  # Enough for a full board of 26x26.
MESSAGE_BYTES = 64 * 1024  # A match by message, unzipped: over 10,000 moves.
GAMES_PER_MATCH = 200
MOVES_PER_GAME = 1_000  # Only a record with a move limit of its own could pass this.

THINKING_SECONDS = 1.0
REVIEW_SECONDS = 8.0
ANALYSIS_SECONDS = 8.0

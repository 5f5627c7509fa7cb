"""Games in files: our own text, SGF and .psq both ways, and gomoku's other formats to read."""

from tictacflow.records.reading import naming, parse, parse_games, read, read_games, read_openings
from tictacflow.records.record import Record, match_of, records_of, tree_of, with_tree
from tictacflow.records.text import to_text
from tictacflow.records.writing import format_games, write_games, write_records

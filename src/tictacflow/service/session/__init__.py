"""A match as people play it: its seats, its offers, the computer's turn, and how it is kept."""

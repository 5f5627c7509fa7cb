"""Bots against bots, and against perfect play.

`bots` and `submissions` find them, `pool` starts each in a process of its own, and `tournament` and
`grading` ask them for moves. Every bot's process imports this file, so it imports nothing.
"""

"""Bots against bots, and against perfect play.

`pool` starts each in a process of its own, and `tournament` asks them for moves. Every bot's
process imports this file, so it imports nothing.
"""

"""Proves draws on boards of up to 64 cells, by a defence that does nothing but block."""

"""The face for people at a terminal. It knows no rule."""

"""The front end for people at a terminal. It knows no rule."""

"""The requests that a page may make. `api.py` lists them all."""

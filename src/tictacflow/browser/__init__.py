"""The front end for a page that has no server. It runs in a worker, under Pyodide."""

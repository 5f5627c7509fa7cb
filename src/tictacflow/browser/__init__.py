"""The face of the service in a page that has no server. It runs in a worker, under Pyodide."""

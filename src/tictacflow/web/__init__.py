"""The front end for people in a browser: HTTP and sockets over the service. It knows no rule.

The `Lobby` is the service's store, which keeps matches in the `Database` and tells their watchers
of each change. The `ComputerPool` runs the service's jobs in processes of their own.
"""

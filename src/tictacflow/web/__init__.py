"""The face for people in a browser. It knows no rule, and neither does its page.

A `Sitting` is a match with seats and offers, and the `Store` keeps it. The `Lobby` is the one place
where sittings change, the routes only translate, and the `Thinker` runs the computer's process.
"""

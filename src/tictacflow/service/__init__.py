"""What a front end may ask and is told, in words. It knows no HTTP, SQL, thread or terminal.

A `Session` is a match with seats, offers and news, and the terminal plays one directly. A page
sends requests to the `Api`, which keeps sessions in the `Store` that it is given and answers with
`views`. Nothing here searches: what needs the computer comes back as a `Job`, which the front end
runs.
"""

"""How much the server takes on. Past any of these it refuses at once, and says which."""

HEAD_BYTES = 64 * 1024
BODY_BYTES = 8 * 1024  # The analysis board sends a whole game.
BODY_SECONDS = 10
SOCKET_MESSAGE_BYTES = 256

MATCHES = 250_000
IDLE_MATCHES_IN_MEMORY = 500  # The others are read again when they are asked for.
DATABASE_BYTES = 1024**3

SOCKETS = 10_000
SOCKETS_PER_MATCH = 50
CONNECTIONS = 2 * SOCKETS  # Sockets and plain requests together.

WAITING_JOBS = 200  # In each of the computer's lanes.
SOCKETS_THAT_COME_FIRST = 200  # From so many on, the computer thinks only in spare time.

# For each address, on a public server. A class of 40 may share one.
REQUESTS_A_MINUTE = 6_000
SECONDS_A_REQUEST = 0.002  # One that takes longer counts as several.
UPLOADS_AT_ONCE = 10
NEW_MATCHES_AN_HOUR = 600
THINKING_SECONDS_AN_HOUR = 3_600
SOCKETS_AT_ONCE = 200
JOBS_AT_ONCE = 50
REFUSAL_SECONDS = 0.1  # A refusal waits so long, which slows a program that asks without pause.
SECONDS_BETWEEN_MESSAGES = 1  # On one socket.

UNPLAYED_DAYS = 7  # How long a public server keeps a match in which nobody has moved.

"""How much the server takes on. Past any of these it refuses at once, and says which."""

HEAD_BYTES = 64 * 1024
BODY_BYTES = 4 * 1024
RECORD_BYTES = 256 * 1024
BODY_SECONDS = 10
SOCKET_MESSAGE_BYTES = 256

MATCHES = 250_000
IDLE_MATCHES_IN_MEMORY = 500  # The others are read again when they are asked for.
GAMES_PER_MATCH = 200
MOVES_PER_GAME = 1_000  # Only a record with a move limit of its own could pass this.
DATABASE_BYTES = 1024**3

SOCKETS = 2_000
SOCKETS_PER_MATCH = 50
CONNECTIONS = 2 * SOCKETS  # Sockets and plain requests together.

THINKING_SECONDS = 1.0
REVIEW_SECONDS = 8.0
WAITING_QUESTIONS = 32
SOCKETS_THAT_COME_FIRST = 200  # From so many on, the computer thinks only in spare time.

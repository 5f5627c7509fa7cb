from arena.fixtures import *  # noqa: F403

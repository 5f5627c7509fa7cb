"""The rules of every game, in plain Python. All the fast code is tested against them."""

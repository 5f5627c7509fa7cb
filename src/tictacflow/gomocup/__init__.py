"""The Gomocup protocol, by which gomoku programs talk: `brain` answers, and `manager` asks."""

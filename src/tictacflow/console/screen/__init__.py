"""The full screen: `screen` holds a dialogue, `keys` hears the player, and `view` draws."""

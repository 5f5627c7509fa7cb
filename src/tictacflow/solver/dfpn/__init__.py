"""Games where nothing vanishes, solved by searching for a proof."""

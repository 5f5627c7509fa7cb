"""Games where marks vanish, solved for every position at once by backward induction."""

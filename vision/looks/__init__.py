"""Learnt looks: what a player has taught us about one game, and its use on later screenshots."""

"""Rules, games, views and saves: the objects that hosts hold."""

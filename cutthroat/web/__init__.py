"""The local web app behind `cutthroat serve`. It holds no game logic."""

"""Discord in, Discord out. The modules here are one thin cog a command family; the rules live in `game`."""

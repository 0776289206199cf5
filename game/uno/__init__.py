"""UNO: cards, classic rules, records, computer players and the simple game."""

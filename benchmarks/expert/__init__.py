"""Training and measuring the expert and the coach. docs/coach.md gives the method."""

"""Steps that several cogs share, such as opening a table, which both commands and buttons lead to."""

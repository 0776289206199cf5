"""Reading what people type into commands and forms."""

"""A view in, components out. Nothing here talks to Discord or sees more than one seat may."""

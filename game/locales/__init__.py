"""The translations, one gettext catalog a language, and the tool that keeps them in step with the source."""

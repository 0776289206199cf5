"""What a host deals with: settings, logs, health, and the life of the process."""

"""Provide a form tool for agent frameworks. Each module imports only its own framework."""

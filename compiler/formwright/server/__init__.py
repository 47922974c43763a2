"""Serve forms to respondents, store their answers, and provide the clients that wait for them."""

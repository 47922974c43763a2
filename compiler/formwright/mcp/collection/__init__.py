"""Collect answers from respondents, with formloop's tools and `formloom_collect`."""

"""Chores of a checkout. The Makefile runs them."""

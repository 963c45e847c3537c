"""Joins the firmware's modules into fewer, smaller ones. linker.py takes the steps in turn."""

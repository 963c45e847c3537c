"""What exists only for programs that were written for an earlier release."""

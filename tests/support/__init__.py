"""What the tests share: rigs, stand-ins and sample games."""

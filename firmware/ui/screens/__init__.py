"""One module for each screen, named after it. Each names its class SCREEN."""

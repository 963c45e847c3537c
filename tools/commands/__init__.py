"""The commands of `tetris`: their arguments, and what each calls."""

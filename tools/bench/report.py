SECTIONS = ()


def bench(*a):
    pass

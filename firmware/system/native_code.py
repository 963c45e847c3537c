"""Empty here. In a plain build, importing it puts machine code in the place of some methods.

tools/building/native.py compiles that from their one source.
"""

replaced: "list[object]" = []  # the methods that are machine code now

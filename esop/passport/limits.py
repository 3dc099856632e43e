"""How large a passport may be."""

MAX_TESTS = 1000
MAX_FILES = 5000
MAX_FILE_MIB = 64  # also the most that a program may print
MAX_TOTAL_MIB = 1024

"""Why a program failed, in words that are the same for every language."""

from esop.contracts.phrase import Phrase

DIVISION_BY_ZERO = Phrase("The program divided by zero.")
BAD_INDEX = Phrase("An index was outside its array, list or string.")
BAD_MEMORY = Phrase(
    "Segmentation fault: the program used memory that is not its own, through a null pointer "
    "or an index outside an array."
)
NULL = Phrase("The program used a null reference: a variable that holds no object.")
BAD_NUMBER = Phrase("The program met a value of the wrong form, such as a word for a number.")
END_OF_INPUT = Phrase("The program tried to read past the end of the input.")
NO_FILE = Phrase("The program opened a file that does not exist or is closed to it.")
UNKNOWN_NAME = Phrase("The program used a name that is not defined.")
WRONG_TYPE = Phrase("The program applied an operation to a value of the wrong type.")
OVERFLOW = Phrase("A number became too large for its type.")
TOO_DEEP = Phrase("The recursion went too deep.")
ASSERTION = Phrase("An assertion failed.")
EXCEPTION = Phrase("The program stopped on an uncaught exception.")

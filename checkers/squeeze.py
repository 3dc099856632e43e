"""The compiled scan of the `tokens` checker.

Two texts have the same tokens if they are equal once each run of white space is squeezed into
one space. Squeezing takes 16 bytes a step and has no branches, so its speed does not depend on
how the text is spaced. Numba cannot spell vectors, so that step is written for its code
generator, in instructions that every processor has or gets a stand-in for.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]

_STEP = 16
_PIECE = 1 << 14  # bytes squeezed at a time, so that they are compared while in the cache
# For each 8-bit mask, the places of its set bits: the shuffle that drops the other bytes.
_KEPT_PLACES = np.array(
    [sorted(range(_STEP), key=lambda bit: (not mask >> bit & 1, bit)) for mask in range(256)],
    np.uint8,
)


def _describe_step(context: Any, source: Any, target: Any, places: Any) -> Any:
    """Squeeze the 16 bytes at one address to another, and return the address after them.

    It reads the byte before them too, and may write 24 bytes.
    """

    def generate(context: Any, code: Any, signature: Any, addresses: Any) -> Any:
        source, target, places = addresses
        word, vector = ir.IntType(64), ir.VectorType(ir.IntType(8), _STEP)

        def each(byte: int) -> Any:
            return vector([byte] * _STEP)

        def load(address: Any) -> Any:
            return code.load(code.inttoptr(address, vector.as_pointer()), align=1, typ=vector)

        def are_spaces(text: Any) -> Any:
            tab_to_return = code.icmp_unsigned("<", code.sub(text, each(9)), each(5))
            return code.or_(tab_to_return, code.icmp_unsigned("==", text, each(32)))

        text = load(source)
        spaces = are_spaces(text)
        repeats = code.and_(spaces, are_spaces(load(code.sub(source, word(1)))))
        kept = code.zext(code.not_(code.bitcast(repeats, ir.IntType(_STEP))), word)
        text = code.select(spaces, each(32), text)
        for start in (0, 8):
            mask = code.and_(code.lshr(kept, word(start)), word(255))
            order = load(code.add(places, code.mul(mask, word(_STEP))))
            order = code.and_(code.add(order, each(start)), each(_STEP - 1))
            packed = vector(ir.Undefined)
            for lane in map(word, range(_STEP)):
                byte = code.extract_element(text, code.extract_element(order, lane))
                packed = code.insert_element(packed, byte, lane)
            code.store(packed, code.inttoptr(target, vector.as_pointer()), align=1)
            target = code.add(target, code.ctpop(mask))
        return target

    return types.int64(types.int64, types.int64, types.int64), generate


_squeeze_step: Any = intrinsic(_describe_step)


@njit(inline="always")
def is_space(byte: int) -> bool:
    return byte == 32 or 9 <= byte <= 13


@njit(inline="always")
def _squeeze_piece(text: Bytes, at: int, out: Bytes, size: int, places: Bytes) -> tuple[int, int]:
    """Fill `out` to about a piece; return the new `at` and `size`. The text ends in one space."""
    source, target = np.int64(text.ctypes.data), np.int64(out.ctypes.data)
    while size < _PIECE and at <= len(text):
        if 0 < at <= len(text) - _STEP:
            size = _squeeze_step(source + at, target + size, np.int64(places.ctypes.data)) - target
            at += _STEP
            continue
        if at < len(text) and not is_space(text[at]):
            out[size] = text[at]
            size += 1
        elif at > 0 and not is_space(text[at - 1]):
            out[size] = 32
            size += 1
        at += 1
    return at, size


@njit(cache=True, nogil=True)
def _same_when_squeezed(one: Bytes, other: Bytes, places: Bytes, room: Bytes) -> bool:
    left, right = room[0], room[1]
    one_at = other_at = left_size = right_size = 0
    while True:
        one_at, left_size = _squeeze_piece(one, one_at, left, left_size, places)
        other_at, right_size = _squeeze_piece(other, other_at, right, right_size, places)
        shared = min(left_size, right_size)
        if shared == 0:
            return left_size == right_size
        difference = np.uint8(0)
        for place in range(shared):
            difference = np.uint8(difference | (left[place] ^ right[place]))
        if difference:
            return False
        left_size, right_size = left_size - shared, right_size - shared
        left[:left_size] = left[shared : shared + left_size]
        right[:right_size] = right[shared : shared + right_size]


def same_tokens(expected: bytes, printed: bytes) -> bool:
    one, other = np.frombuffer(expected, np.uint8), np.frombuffer(printed, np.uint8)
    room = np.empty((2, _PIECE + 2 * _STEP), np.uint8)
    return bool(_same_when_squeezed(one, other, _KEPT_PLACES, room))

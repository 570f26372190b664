"""Reads a table's layers as NumPy arrays: python3 example_numpy.py TABLE"""
import os
import sys
from ctypes import CDLL, POINTER, byref, c_char_p, c_size_t, c_uint32, c_void_p
from ctypes import create_string_buffer

import numpy as np

name = "libchomp.1.dylib" if sys.platform == "darwin" else "libchomp.so.1"
lib = CDLL(os.environ.get("CHOMP_LIBRARY", name))
lib.chomp_table_open.restype = c_void_p
lib.chomp_table_open.argtypes = [c_char_p, c_char_p]
lib.chomp_table_close.argtypes = [c_void_p]
lib.chomp_table_rows.argtypes = lib.chomp_table_n.argtypes = [c_void_p]
lib.chomp_table_layer_count.argtypes = [c_void_p, c_uint32, POINTER(c_size_t), c_char_p]
lib.chomp_table_read_layer.argtypes = [c_void_p, c_uint32, c_void_p, c_size_t, c_char_p]


def layers(path):
    """Yields (a, positions) for a = 1, 2, ..., with one position in each row of the array."""
    why = create_string_buffer(1024)  # a chomp_error

    def check(failed):
        if failed:
            raise OSError(os.fsdecode(why.value))

    table = lib.chomp_table_open(os.fsencode(path), why)
    check(not table)
    try:
        count = c_size_t()
        for a in range(1, lib.chomp_table_n(table) + 1):
            check(lib.chomp_table_layer_count(table, a, byref(count), why))
            # Signed, so that a difference may be negative. No length exceeds 10^6.
            positions = np.empty((count.value, lib.chomp_table_rows(table)), np.int32)
            check(lib.chomp_table_read_layer(table, a, positions.ctypes.data, count, why))
            yield a, positions
    finally:
        lib.chomp_table_close(table)


if __name__ == "__main__":
    for a, positions in layers(sys.argv[1]):
        print(a, len(positions), *positions.sum(axis=0)[1:], sep=",")

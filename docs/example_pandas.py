"""Reads `chomp list` into pandas: python3 example_pandas.py TABLE"""
import io
import subprocess
import sys

import pandas as pd


def chomp_list(expressions, *arguments):
    """A DataFrame with a column for each expression. Raises an error if chomp fails."""
    command = ["chomp", "list", expressions, *map(str, arguments), "--format", "csv"]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=True)
    return pd.read_csv(io.BytesIO(done.stdout), float_precision="round_trip")


if __name__ == "__main__":
    positions = chomp_list("a, a - b", sys.argv[1], "--where", "c == d")
    widest = positions.groupby("a")["a - b"].max()
    widest.to_csv(sys.stdout, header=False)

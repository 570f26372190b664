# Checks that an include points only to its own folder or to an earlier one. The order is the first
# column of the table under "## Folders" in the page that is given first; the source files follow.
# Folders that share a row may include each other.

function folder_of(path) {
    sub(/[^\/]*$/, "", path)
    return path
}

function complain(message) {
    print message > "/dev/stderr"
    failed = 1
}

FILENAME == ARGV[1] {
    if (/^## /) in_section = $0 == "## Folders"
    if (!in_section || !/^\| `/) next
    split($0, cells, "|")
    count = split(cells[2], pieces, "`")
    for (i = 2; i < count; i += 2) {
        if (pieces[i] in row) complain(FILENAME ":" FNR ": " pieces[i] " is listed twice")
        row[pieces[i]] = FNR
    }
    next
}

FNR == 1 {
    home = folder_of(FILENAME)
    if (!(home in row) && !(home in seen)) complain(home " is missing from the table in " ARGV[1])
    seen[home] = 1
}

# Our headers are named from the root, where the compiler finds them in angle brackets too.
/^[ \t]*#[ \t]*include/ && home in row {
    split($0, pieces, /["<>]/)
    target = folder_of(pieces[2])
    where = FILENAME ":" FNR ": "
    if (target in row) {
        if (row[target] > row[home]) complain(where home " may not include " pieces[2] ", which comes later")
    } else if (/include[ \t]*"/) {
        complain(where pieces[2] " is not in a folder of the table in " ARGV[1])
    }
}

END {
    for (folder in row)
        if (!(folder in seen)) complain(ARGV[1] ":" row[folder] ": " folder " has no source file")
    exit failed
}

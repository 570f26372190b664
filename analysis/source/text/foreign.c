#include "analysis/source/text/foreign.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *start; /* a space stands for any amount of white space */
    const char *what;
    const char *converter; /* takes the file's name and prints its table; or NULL */
} foreign_format;

#define PANDAS(reader)                                                                             \
    "python3 -c 'import pandas, sys; pandas." reader "(sys.argv[1]).to_csv(sys.stdout, "           \
    "index=False)'"
#define JQ(rows) "jq -r '" rows "(.[0] | keys_unsorted) as $k | $k, (.[] | [.[$k[]]]) | @csv'"

static const foreign_format formats[] = {
    {"\211SIEVE\r\n", "a checkpoint, which only resumes a run: give it to `chomp solve "
                      "--checkpoint`, and read the table or the summary that the run writes"},
    {"\211CHOMP\r\n", "a binary table of positions, and this needs a CSV file"},
    {"\223NUMPY", "a NumPy array",
     "python3 -c 'import numpy, sys; numpy.savetxt(sys.stdout, numpy.load(sys.argv[1]), "
     "\"%.17g\", \",\")'"},
    {"PAR1\025", "a Parquet file", PANDAS("read_parquet")},
    {"ARROW1", "a Feather file", PANDAS("read_feather")},
    {" { \"verdict\"", "a report in JSON", JQ("first(.tables[]) | ")},
    {" { \"tables\"", "a report in JSON", JQ("first(.tables[]) | ")},
    {" [ { \"", "a JSON file", JQ("")},
    {" { \"", "a JSON file; save its table as CSV"},
    {"\037\213", "compressed with gzip", "gzip -dc"},
    {"\3757zXZ", "compressed with xz", "xz -dc"},
    {"(\265/\375", "compressed with zstd", "zstd -dc"},
    {"BZh91AY&SY", "compressed with bzip2", "bzip2 -dc"},
    {"PK\003\004", "a zip archive or a spreadsheet; unpack it, or save the sheet as CSV"},
    {"\320\317\021\340", "an Excel or Word file; save its table as CSV"},
    {"\211HDF\r\n", "an HDF5 file; save its table as CSV"},
    {"%PDF-", "a PDF file, and holds no table that chomp can read"},
};

static bool starts_as(const input *in, const char *start)
{
    size_t at = 0;
    for (; *start; start++) {
        if (*start == ' ') {
            while (at < in->size && isspace(in->bytes[at]))
                at++;
        } else if (at == in->size || in->bytes[at++] != (uint8_t)*start) {
            return false;
        }
    }
    return true;
}

/* The command is for pasting, so it holds the name only if a shell would take that as it is. */
static const char *name_for_shell(const char *name)
{
    for (const char *c = name; *c; c++)
        if (!isalnum((uint8_t)*c) && !strchr("._-/", *c)) return "FILE";
    return *name == '-' ? "FILE" : name;
}

bool input_require_not_foreign(const input *in, error *err)
{
    for (const foreign_format *f = formats; f < formats + COUNT_OF(formats); f++) {
        if (!starts_as(in, f->start)) continue;
        if (!f->converter) return FAIL(err, "%s is %s", in->name, f->what);
        return FAIL(err, "%s is %s; read it through a pipe: %s %s | chomp ... -", in->name, f->what,
                    f->converter, name_for_shell(in->name));
    }
    return true;
}

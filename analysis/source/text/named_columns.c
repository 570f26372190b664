#include "analysis/source/text/named_columns.h"

#include "common/invariant.h"

#include <inttypes.h>

static bool find_fields(named_record *record, const named_columns *wanted, error *err)
{
    const record_reader *reader = record->reader;
    for (size_t i = 0; wanted->names[i]; i++) {
        INVARIANT(i < MOST_FIELDS);
        record->field_of[i] = records_column(reader, wanted->names[i]);
        /* A comment can name the items of lists in brackets, but such a file has no records. */
        if (reader->is_list || record->field_of[i] == reader->width)
            return FAIL(err, "%s lacks the column '%s' that %s", reader->lines.in->name,
                        wanted->names[i], wanted->origin);
    }
    return true;
}

bool named_columns_read(input *in, const named_columns *wanted, error *err)
{
    named_record record = {.reader = records_open_named(in, wanted->names, err),
                           .messages = wanted->messages};
    bool ok = record.reader && find_fields(&record, wanted, err);
    while (ok && !records_ended(record.reader))
        ok = wanted->visit(wanted->context, &record, err) && records_next(record.reader, err);
    records_close(record.reader);
    input_close(in);
    return ok;
}

const char *named_text(const named_record *record, size_t which)
{
    return record->reader->fields[record->field_of[which]];
}

bool named_real(const named_record *record, size_t which, double *value, error *err)
{
    return records_real(record->reader, record->field_of[which], value, err);
}

bool named_whole(const named_record *record, size_t which, uint32_t most, uint32_t *value,
                 error *err)
{
    uint64_t wide;
    if (!records_whole(record->reader, record->field_of[which], most, &wide, err)) return false;
    *value = (uint32_t)wide;
    return true;
}

void named_warn_if_cut(const named_record *record, size_t which)
{
    const line_reader *lines = &record->reader->lines;
    if (records_end_within(record->reader, record->field_of[which]))
        say(record->messages, "warning", "%s, line %" PRIu64 ": " MAY_BE_CUT_OFF, lines->in->name,
            lines->number);
}

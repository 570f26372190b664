#include "analysis/export.h"

#include "common/buffer.h"
#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

/* A length's digits, ready to be copied as one word. */
typedef struct {
    char digits[7];
    uint8_t size;
} numeral;

typedef struct {
    output *out;
    numeral *numerals;
} exporter;

static bool format_chunk(const void *context, void *state, const chunk *positions, error *err)
{
    const exporter *e = context;
    buffer *text = state;
    uint8_t *end = buffer_room(text, positions->count * positions->rows * sizeof(numeral), err);
    if (!end) return false;
    for (size_t i = 0; i < positions->count; i++) {
        for (uint32_t r = 0; r < positions->rows; r++) {
            const numeral *number = &e->numerals[positions->length[r][i]];
            memcpy(end, number, sizeof *number);
            end += number->size;
            *end++ = ',';
        }
        end[-1] = '\n';
    }
    text->size = (size_t)(end - text->bytes);
    return true;
}

static bool write_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)a;
    const exporter *e = context;
    const buffer *text = state;
    if (text->size) fwrite(text->bytes, 1, text->size, e->out->file);
    return output_check(e->out, err);
}

static void release_text(void *state)
{
    buffer_clear(state);
}

bool export_positions(source *data, output *out, error *err)
{
    exporter e = {.out = out, .numerals = memory_array(data->n + 1, sizeof(numeral), err)};
    if (!e.numerals) return false;
    for (uint32_t value = 0; value <= data->n; value++) {
        char digits[16];
        e.numerals[value].size = (uint8_t)snprintf(digits, sizeof digits, "%u", value);
        memcpy(e.numerals[value].digits, digits, e.numerals[value].size);
    }
    for (uint32_t r = 0; source_has_positions(data) && r < data->rows; r++)
        fprintf(out->file, "%s%c", row_name_of(r, data->rows).text,
                r + 1 < data->rows ? ',' : '\n');
    const consumer to = {&e, sizeof(buffer), format_chunk, write_layer, release_text};
    const bool ok = source_scan(data, data->n, &to, err);
    free(e.numerals);
    return ok;
}

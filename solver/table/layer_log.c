#include "solver/table/layer_log.h"

#include "solver/table/format.h"

size_t layer_log_bytes(uint32_t rows)
{
    return 8 * (size_t)rows;
}

uint32_t layer_log_count(const layer_log *log)
{
    return (uint32_t)(log->packed.size / layer_log_bytes(log->rows));
}

/* A median is a whole number or a half, so it is stored doubled. */
bool layer_log_append(layer_log *log, const layer_summary *layer, error *err)
{
    uint8_t *at = buffer_room(&log->packed, layer_log_bytes(log->rows), err);
    if (!at) return false;
    at = put_integer(at, layer->count, 8);
    for (uint32_t r = 1; r < log->rows; r++)
        at =
            put_integer(put_integer(at, (uint64_t)(2 * layer->median[r]), 4), layer->opening[r], 4);
    log->packed.size += layer_log_bytes(log->rows);
    return true;
}

layer_summary layer_log_at(const layer_log *log, uint32_t a)
{
    const uint8_t *at = log->packed.bytes + (a - 1) * layer_log_bytes(log->rows);
    layer_summary layer = layer_without_openings(a, log->rows, get_integer(at, 8));
    for (size_t r = 1; r < log->rows; r++) {
        layer.median[r] = (double)get_integer(at + 8 * r, 4) / 2;
        layer.opening[r] = (uint32_t)get_integer(at + 8 * r + 4, 4);
    }
    return layer;
}

bool layer_log_is_in_bounds(const layer_log *log)
{
    for (uint32_t a = 1; a <= layer_log_count(log); a++) {
        const layer_summary layer = layer_log_at(log, a);
        if (layer.count > UINT32_MAX || (layer.count == 0 && log->rows > 1)) return false;
        for (uint32_t r = 1; r < log->rows; r++)
            if (layer.median[r] > layer.median[r - 1] ||
                (layer.opening[r] >= a && layer.opening[r] != NO_OPENING))
                return false;
    }
    return true;
}

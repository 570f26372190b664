#include "solver/sieve/checkpoint.h"

#include "common/system/memory.h"
#include "solver/table/format.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#define CHECKPOINT_MAGIC "\211SIEVE\r\n"

enum {
    CHECKPOINT_VERSION = 1,
    LAYOUT_BYTES = 16,
    GAME_BYTES = 8 + LAYOUT_BYTES,
    VERSION_AT = MAGIC_BYTES,
    NEXT_A_AT = VERSION_AT + 4,
    GAME_AT = NEXT_A_AT + 4,
    LAYOUT_AT = GAME_AT + 8,
    START_BYTES = GAME_AT + GAME_BYTES + CHECKSUM_BYTES,
    REGION_HEADER_BYTES = 24 + CHECKSUM_BYTES,
    PIECE_BYTES = 1 << 16, /* of another rank's region, on its way through rank 0 */
};

static bool ends_in_magic(FILE *file)
{
    char bytes[MAGIC_BYTES];
    return fseek(file, -MAGIC_BYTES, SEEK_END) == 0 && fread(bytes, sizeof bytes, 1, file) == 1 &&
           memcmp(bytes, CHECKPOINT_MAGIC, sizeof bytes) == 0;
}

/* The magic stands at both ends, so that damage to one does not make it a stranger's file. */
static bool is_meant_as_checkpoint(FILE *file)
{
    char bytes[MAGIC_BYTES];
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    return (!ferror(file) && memcmp(bytes, CHECKPOINT_MAGIC, size) == 0) || ends_in_magic(file);
}

static bool may_replace(const char *path, error *err)
{
    struct stat status;
    if (!*path || output_same_place(path, NULL) ||
        (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return FAIL(err, "a checkpoint needs an ordinary file of its own, which '%s' is not", path);
    FILE *file = fopen(path, "rb");
    if (!file) return errno == ENOENT || FAIL(err, "cannot read %s: %s", path, strerror(errno));
    const bool ours = is_meant_as_checkpoint(file);
    fclose(file);
    return ours || FAIL(err, "%s is not a checkpoint; remove it, or choose another name", path);
}

bool checkpoint_claim(const char *path, error *err)
{
    output trial;
    if (!may_replace(path, err) || !output_open_replacement(&trial, path, err)) return false;
    output_close(&trial, false, err);
    output_remove_leftovers(trial.path);
    return true;
}

static void make_start(uint8_t start[START_BYTES], const sieve *s, uint32_t seed)
{
    memset(start, 0, START_BYTES);
    memcpy(start, CHECKPOINT_MAGIC, MAGIC_BYTES);
    put_integer(put_integer(start + VERSION_AT, CHECKPOINT_VERSION, 4), s->next_a, 4);
    put_integer(put_integer(start + GAME_AT, s->plan.rows, 4), seed, 4);
    snprintf((char *)start + LAYOUT_AT, LAYOUT_BYTES, "%s", s->plan.kernel->layout);
    table_seal(start, START_BYTES);
}

static bool is_same_version(const uint8_t start[START_BYTES], const uint8_t own[START_BYTES])
{
    return memcmp(start, own, NEXT_A_AT) == 0;
}

static bool is_same_game(const uint8_t start[START_BYTES], const uint8_t own[START_BYTES])
{
    return memcmp(start + GAME_AT, own + GAME_AT, LAYOUT_AT - GAME_AT) == 0;
}

/* What lies between the two ends is not read: it can be gigabytes, and keeping a damaged file by
 * mistake loses nothing. */
static bool peek_at_start(const char *path, uint8_t start[START_BYTES])
{
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    const bool looks_sound = fread(start, START_BYTES, 1, file) == 1 &&
                             table_is_sealed(start, START_BYTES) && ends_in_magic(file);
    fclose(file);
    return looks_sound;
}

bool checkpoint_looks_sound(const char *path)
{
    uint8_t start[START_BYTES];
    return peek_at_start(path, start);
}

static bool is_superseded(const char *path, const sieve *s, uint32_t seed, error *why)
{
    uint8_t start[START_BYTES], own[START_BYTES];
    if (!peek_at_start(path, start)) return true;
    make_start(own, s, seed);
    if (!is_same_version(start, own))
        return FAIL(why, "it needs a newer chomp, so this run saves no checkpoint");
    if (!is_same_game(start, own))
        return FAIL(why, "it is of another game, so this run saves no checkpoint");
    const uint32_t next_a = (uint32_t)get_integer(start + NEXT_A_AT, 4);
    return next_a <= s->next_a ||
           FAIL(why, "it holds %u layers, so this run saves no checkpoint with fewer", next_a - 1);
}

bool checkpoint_is_superseded(const char *path, const sieve *s, uint32_t seed, error *why)
{
    const team *t = s->plan.team;
    return team_tell(t, 0, t->rank == 0 && is_superseded(path, s, seed, why));
}

/* A block of row1, or `tied`. Only its owner has its bytes, and knows how many are dead. */
typedef struct {
    uint32_t owner;
    uint8_t *bytes;
    size_t size, dead;
} region;

static region block_region(const sieve *s, uint32_t i)
{
    const kernel *k = s->plan.kernel;
    return (region){schedule_owner(&s->plan, i), s->blocks[i].bits.bytes,
                    kernel_block_bytes(k, s->plan.rows, i), s->blocks[i].dead_bytes};
}

static region tied_region(const sieve *s)
{
    const kernel *k = s->plan.kernel;
    return (region){schedule_owner(&s->plan, s->next_a / k->block_planes), s->tied.bytes,
                    (size_t)k->bytes(s->plan.rows, s->next_a - 1).tied};
}

static uint64_t checksum_of(const team *t, const region *r)
{
    const bool has_bytes = t->rank == r->owner && r->dead < r->size;
    return team_tell(t, r->owner,
                     has_bytes ? table_checksum(r->bytes + r->dead, r->size - r->dead) : 0);
}

/* `file` is NULL where nothing is to be written. A failure shows when the file is closed. */
static void put(FILE *file, const void *bytes, size_t size)
{
    if (file && size > 0) fwrite(bytes, 1, size, file);
}

static void save_region(FILE *file, const team *t, region r)
{
    r.dead = team_tell(t, r.owner, r.dead);
    uint8_t header[REGION_HEADER_BYTES], piece[PIECE_BYTES];
    put_integer(put_integer(put_integer(header, r.size, 8), r.dead, 8), checksum_of(t, &r), 8);
    table_seal(header, sizeof header);
    put(file, header, sizeof header);
    const size_t most = r.owner == 0 ? r.size : PIECE_BYTES;
    for (size_t at = r.dead; at < r.size; at += most) {
        uint8_t *bytes = t->rank == r.owner ? r.bytes + at : piece;
        team_move(t, r.owner, 0, bytes, MIN(most, r.size - at));
        put(file, bytes, MIN(most, r.size - at));
    }
}

/* Fetching fails only from a scratch file, and so only in a process that is alone. */
static bool save_blocks(FILE *file, const sieve *s, error *err)
{
    const team *t = s->plan.team;
    for (uint32_t i = 0; i < s->next_a / s->plan.kernel->block_planes; i++) {
        if (t->rank == schedule_owner(&s->plan, i) && !sieve_fetch_block(s, i, err)) return false;
        save_region(file, t, block_region(s, i));
    }
    return true;
}

/* Rank 0 goes through with it even if it has no file, since the others are sending. */
bool checkpoint_save(const char *path, const sieve *s, uint32_t seed, const layer_log *log,
                     error *err)
{
    const team *t = s->plan.team;
    output out = {0};
    const bool is_open = t->rank == 0 && output_open_replacement(&out, path, err);
    out.is_durable = true; /* even the first, or a restart could find a file of zeros */
    uint8_t start[START_BYTES], checksum[CHECKSUM_BYTES];
    make_start(start, s, seed);
    put(out.file, start, sizeof start);
    put(out.file, log->packed.bytes, log->packed.size);
    put_integer(checksum, table_checksum(log->packed.bytes, log->packed.size), sizeof checksum);
    put(out.file, checksum, sizeof checksum);
    const bool is_whole = save_blocks(out.file, s, err);
    save_region(out.file, t, tied_region(s));
    put(out.file, CHECKPOINT_MAGIC, MAGIC_BYTES);
    return t->rank > 0 || (is_open && output_close(&out, is_whole, err));
}

static bool get(const checkpoint *c, void *bytes, size_t size)
{
    return c->file && fread(bytes, 1, size, c->file) == size;
}

static bool damaged(checkpoint *c, error *err)
{
    c->is_damaged = c->file && !ferror(c->file);
    return FAIL(err, "%s is damaged", c->path);
}

static bool read_start(checkpoint *c, const sieve *s, uint32_t seed, error *err)
{
    uint8_t start[START_BYTES], own[START_BYTES];
    make_start(own, s, seed);
    if (!get(c, start, sizeof start) || !table_is_sealed(start, sizeof start))
        return damaged(c, err);
    if (!is_same_version(start, own)) return FAIL(err, "%s needs a newer chomp", c->path);
    if (!is_same_game(start, own)) return FAIL(err, "%s is of another game", c->path);
    if (memcmp(start + LAYOUT_AT, own + LAYOUT_AT, LAYOUT_BYTES) != 0)
        return FAIL(err, "%s is of another kernel", c->path);
    c->next_a = (uint32_t)get_integer(start + NEXT_A_AT, 4);
    return (c->next_a >= 1 && c->next_a <= MAX_LENGTH &&
            c->next_a % s->plan.kernel->block_planes == 0) ||
           damaged(c, err);
}

static bool read_log(checkpoint *c, layer_log *log, error *err)
{
    const size_t size = (c->next_a - 1) * layer_log_bytes(log->rows);
    uint8_t *bytes = buffer_room(&log->packed, size + CHECKSUM_BYTES, err);
    if (!bytes) return false;
    log->packed.size = size;
    return (get(c, bytes, size + CHECKSUM_BYTES) &&
            table_is_sealed(bytes, size + CHECKSUM_BYTES)) ||
           damaged(c, err);
}

bool checkpoint_open(checkpoint *c, const char *path, const sieve *s, uint32_t seed, layer_log *log,
                     error *err)
{
    const team *t = s->plan.team;
    *c = (checkpoint){.file = t->rank == 0 ? fopen(path, "rb") : NULL, .path = path};
    const bool ok = c->file           ? read_start(c, s, seed, err) && read_log(c, log, err)
                    : errno == ENOENT ? FAIL(err, "there is no %s yet", path)
                                      : FAIL(err, "cannot read %s: %s", path, strerror(errno));
    c->next_a = (uint32_t)team_tell(t, 0, ok ? c->next_a : 0);
    return c->next_a > 0;
}

/* Fills the region and its `dead`. Rank 0 goes on sending after a short read, since the owner
 * waits. */
static bool restore_region(checkpoint *c, const team *t, region *r, error *err)
{
    uint8_t header[REGION_HEADER_BYTES] = {0}, piece[PIECE_BYTES];
    const bool fits = get(c, header, sizeof header) && table_is_sealed(header, sizeof header) &&
                      get_integer(header, 8) == r->size && get_integer(header + 8, 8) <= r->size;
    if (!team_tell(t, 0, fits)) return damaged(c, err);
    r->dead = team_tell(t, 0, get_integer(header + 8, 8));
    const size_t most = r->owner == 0 ? r->size : PIECE_BYTES;
    bool is_whole = true;
    for (size_t at = r->dead; at < r->size; at += most) {
        uint8_t *bytes = t->rank == r->owner ? r->bytes + at : piece;
        is_whole = is_whole && get(c, bytes, MIN(most, r->size - at));
        team_move(t, 0, r->owner, bytes, MIN(most, r->size - at));
    }
    const uint64_t checksum = checksum_of(t, r);
    return team_tell(t, 0, is_whole && checksum == get_integer(header + 16, 8)) || damaged(c, err);
}

static bool restore_block(checkpoint *c, sieve *s, uint32_t i, error *err)
{
    const team *t = s->plan.team;
    const uint32_t owner = schedule_owner(&s->plan, i);
    c->lacks_room = !team_tell(t, owner, t->rank == owner && sieve_fetch_block(s, i, err));
    if (c->lacks_room) return FAIL_MEMORY(err);
    region r = block_region(s, i);
    if (!restore_region(c, t, &r, err)) return false;
    /* Keeping fails only on a scratch file, and so there is no other rank to tell. */
    c->lacks_room = t->rank == owner && !sieve_keep_block(s, i, r.dead, err);
    return !c->lacks_room;
}

bool checkpoint_restore(checkpoint *c, sieve *s, error *err)
{
    s->next_a = c->next_a;
    for (uint32_t i = 0; i < s->next_a / s->plan.kernel->block_planes; i++)
        if (!restore_block(c, s, i, err)) return false;
    region tied = tied_region(s);
    return restore_region(c, s->plan.team, &tied, err);
}

void checkpoint_close(checkpoint *c)
{
    if (c->file) fclose(c->file);
    *c = (checkpoint){0};
}

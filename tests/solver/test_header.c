/* The public header as it has been released. Later releases may only add to it. */
#include "solver/chomp.h"
#include "tests/support/support.h"

/* A type's name cannot be put in parentheses. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define HAS_TYPE(value, type) _Generic(value, type : true, default : false)

_Static_assert(CHOMP_OK == 0 && CHOMP_STOPPED == 1 && CHOMP_FAILED == 2, "the statuses");
_Static_assert(sizeof(chomp_status) == sizeof(int), "the size of a status");
_Static_assert(HAS_TYPE(&CHOMP_VERSION[0], char *) || HAS_TYPE(&CHOMP_VERSION[0], const char *),
               "the version is a string");

/* Copies of the released structs, so that the offsets are right on any platform. */
typedef struct {
    char message[1024];
} released_error;

typedef struct {
    uint32_t a, rows;
    size_t count;
    const uint32_t *const *length;
} released_layer;

typedef struct {
    uint64_t row, column;
} released_move;

#define SAME_FIELD(name, field, pointer)                                                           \
    _Static_assert(offsetof(chomp_##name, field) == offsetof(released_##name, field) &&            \
                       HAS_TYPE(&((chomp_##name *)0)->field, pointer),                             \
                   "the place and type of " #field)

SAME_FIELD(error, message, char (*)[1024]);
SAME_FIELD(layer, a, uint32_t *);
SAME_FIELD(layer, rows, uint32_t *);
SAME_FIELD(layer, count, size_t *);
SAME_FIELD(layer, length, const uint32_t *const **);
SAME_FIELD(move, row, uint64_t *);
SAME_FIELD(move, column, uint64_t *);

/* Callers allocate errors and moves, so those cannot grow. The library allocates a layer, so that
 * can. */
_Static_assert(sizeof(chomp_error) == sizeof(released_error), "the size of an error");
_Static_assert(sizeof(chomp_move) == sizeof(released_move), "the size of a move");

typedef bool released_callback(const chomp_layer *, void *);
_Static_assert(HAS_TYPE((chomp_callback *)0, released_callback *), "the callback");
_Static_assert(HAS_TYPE((chomp_table *)0, struct chomp_table *), "the table's tag");

/* Volatile, so that the linker must find each function. */
static const volatile struct {
    chomp_status (*solve)(uint32_t, uint32_t, uint32_t, released_callback *, void *, chomp_error *);
    chomp_table *(*table_open)(const char *, chomp_error *);
    void (*table_close)(chomp_table *);
    uint32_t (*table_rows)(const chomp_table *);
    uint32_t (*table_n)(const chomp_table *);
    chomp_status (*table_iterate)(const chomp_table *, released_callback *, void *, chomp_error *);
    chomp_status (*table_look_up)(chomp_table *, const uint32_t *, bool *, chomp_error *);
    const char *(*version)(void);
    chomp_status (*is_p_position)(const uint64_t *, uint32_t, uint32_t, bool *, chomp_error *);
    chomp_status (*winning_moves)(const uint64_t *, uint32_t, uint32_t, chomp_move *, size_t *,
                                  chomp_error *);
    chomp_status (*grundy_value)(const uint64_t *, uint32_t, uint32_t, uint32_t *, chomp_error *);
    chomp_status (*table_winning_moves)(chomp_table *, const uint64_t *, uint32_t, chomp_move *,
                                        size_t *, chomp_error *);
    chomp_status (*table_layer_count)(chomp_table *, uint32_t, size_t *, chomp_error *);
    chomp_status (*table_read_layer)(chomp_table *, uint32_t, uint32_t *, size_t, chomp_error *);
} released = {chomp_solve,
              chomp_table_open,
              chomp_table_close,
              chomp_table_rows,
              chomp_table_n,
              chomp_table_iterate,
              chomp_table_look_up,
              chomp_version,
              chomp_is_p_position,
              chomp_winning_moves,
              chomp_grundy_value,
              chomp_table_winning_moves,
              chomp_table_layer_count,
              chomp_table_read_layer};

/* To some compilers, a pointer of the wrong type above is only worth a warning. */
#define SAME_SIGNATURE(name)                                                                       \
    REQUIRE(HAS_TYPE(released.name, __typeof__(&chomp_##name)) && released.name,                   \
            "chomp_" #name " has changed its signature")

TEST(each_function_keeps_its_signature)
{
    SAME_SIGNATURE(solve);
    SAME_SIGNATURE(table_open);
    SAME_SIGNATURE(table_close);
    SAME_SIGNATURE(table_rows);
    SAME_SIGNATURE(table_n);
    SAME_SIGNATURE(table_iterate);
    SAME_SIGNATURE(table_look_up);
    SAME_SIGNATURE(version);
    SAME_SIGNATURE(is_p_position);
    SAME_SIGNATURE(winning_moves);
    SAME_SIGNATURE(grundy_value);
    SAME_SIGNATURE(table_winning_moves);
    SAME_SIGNATURE(table_layer_count);
    SAME_SIGNATURE(table_read_layer);
}

RUN_TESTS(T(each_function_keeps_its_signature))

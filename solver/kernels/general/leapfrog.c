/* Idea. The child x + 1 of a node needs from the child x only the array of their top row, and in
 * the order in which that child leaves it. So it can start as soon as that child has. One thread
 * *leads*: it finishes the child that it is in. The other *follows*: it takes the next child, and
 * all that comes after. When the leader is done it leaps over the follower, which now leads, to the
 * next child at the highest level that has one. The new leader is by then well into its child, so
 * the new follower seldom catches up and has to wait.
 *
 * Invariants. The leader's gauge says how many bits of its child it has passed. The shared array of
 * the top row is the leader's from there on, and the follower's up to REACH before there. In the
 * arrays of higher rows the two children lie apart, except that one ends in the word where the next
 * begins: so the leader does not come within REACH of its end until the follower has left its
 * start. Each lower row has two arrays, one for each thread.
 *
 * Order. The follower holds its positions until the leader has handed on all of its own. */
#include "solver/kernels/general/leapfrog.h"

#include "common/invariant.h"

#include <string.h>

enum {
    REACH = 64 * (SLACK_WORDS + 1),
    /* So the follower can leave its start on what the leader passes before nearing its end. */
    LEAST_CHILD = 2 * PIECE_BITS + 3 * REACH,
};

_Static_assert(LEAST_BACKLOG > PIECE_BITS + REACH,
               "the follower leaves its start without its turn");

#define ALL_PASSED UINT64_MAX

typedef enum { ALONE, LEADS, FOLLOWS } role;

typedef struct {
    gauge passed; /* bits of its child; a follower stops telling once it has left its start */
    gauge turn;   /* TURN_IS_OVER while it has no work */
    gauge called; /* counts the times that it was given work, or dismissed */
    _Alignas(CACHE_LINE) tree_cursor *search;
    role role;
    uint32_t level; /* of the two children */
    size_t known;   /* for a follower, what the leader was last seen to have passed */
    size_t copied;  /* for a leader, see `pass` */
    uint64_t calls;
    bool is_dismissed;
} runner;

typedef struct {
    runner runners[SEARCHERS];
    uint64_t *arrays[SEARCHERS][MAX_ROWS]; /* the searches' own, as they were at the start */
    uint32_t top, last;                    /* the level of the node, and its last child to sieve */
    bool is_shared;
} course;

static runner *other_than(course *c, const runner *self)
{
    return &c->runners[self == c->runners];
}

/* Whether the node at level j has a child to come after the one that the search is in. */
static bool has_next_child(const course *c, const tree_cursor *s, uint32_t j)
{
    return s->lengths[j - 1] < (j == c->top ? c->last : s->lengths[j]);
}

static void enter_next_child(tree_cursor *s, uint32_t j)
{
    const uint32_t x = s->lengths[j - 1] + 1;
    enter_child(s, j, x, x < s->lengths[j]);
}

static void call(runner *idle)
{
    idle->calls++;
    gauge_raise(&idle->called, idle->calls);
}

/* Has the idle runner follow from the next child of the node at level j. */
static void start_follower(course *c, runner *self, uint32_t j)
{
    runner *idle = other_than(c, self);
    tree_cursor *s = self->search, *follower = idle->search;
    memcpy(follower->lengths, s->lengths, sizeof s->lengths);
    memcpy(follower->origin, s->origin, sizeof s->origin);
    follower->kept = s->kept;
    for (uint32_t i = 0; i < s->rows; i++)
        follower->own[i] = i + 1 >= j ? s->own[i] : c->arrays[s->own[i] == c->arrays[0][i]][i];
    enter_next_child(follower, j);
    s->turn = NULL;
    follower->turn = &self->turn;

    self->role = LEADS;
    idle->role = FOLLOWS;
    self->level = idle->level = j - 1;
    self->copied = tuples_before(s, j - 1, s->lengths[j - 1]);
    idle->known = 0;
    gauge_reset(&self->passed);
    gauge_reset(&idle->passed);
    gauge_reset(&idle->turn);
    call(idle);
}

/* Gives the other runner work if it has none, and there is enough. The search is at level j. */
static void offer_work(course *c, runner *self, uint32_t j)
{
    if (!c->is_shared || self->role == LEADS) return;
    if (!gauge_has_reached(&other_than(c, self)->turn, TURN_IS_OVER)) return;
    const tree_cursor *s = self->search;
    for (uint32_t level = c->top; level > j; level--) {
        if (tuples(s, level - 1, s->lengths[level - 1]) < LEAST_CHILD) return;
        if (!has_next_child(c, s, level)) continue;
        start_follower(c, self, level);
        return;
    }
}

/* Tells the follower that the leader has passed `end` bits of its child. For the follower, the
 * shared array must grow as in `search_admit`. That starts with a copy of the leader's last child,
 * which must be taken before the follower closes any of it, and so piece by piece. */
static void pass(runner *self, size_t end)
{
    const tree_cursor *s = self->search;
    if (end > self->copied) {
        const size_t distance = tuples(s, self->level - 1, s->lengths[self->level]);
        append(s->own[self->level], self->copied + distance, self->copied, end - self->copied);
        self->copied = end;
    }
    gauge_raise(&self->passed, end);
}

static void pass_all(runner *self)
{
    const tree_cursor *s = self->search;
    const uint32_t j = self->level, x = s->lengths[j];
    search_admit(s, s->own[j], tuples(s, j, x) + tuples(s, j - 1, x), j - 1, x + 1);
    gauge_raise(&self->passed, ALL_PASSED);
}

/* Sieves the children 0 .. last of the node at level j, once the other runner allows it. */
static void run_piece(course *c, runner *self, uint32_t j, uint32_t last)
{
    tree_cursor *s = self->search;
    gauge *other = &other_than(c, self)->passed;
    const size_t begin = s->origin[j] - s->origin[self->level], end = begin + tuples(s, j, last);
    INVARIANT(self->role == ALONE || end - begin <= PIECE_BITS);
    if (self->role == FOLLOWS && self->known < end + REACH)
        self->known = gauge_await(other, end + REACH);
    if (self->role == FOLLOWS && self->known == ALL_PASSED) self->role = ALONE;
    if (self->role == LEADS && end + REACH > tuples(s, self->level, s->lengths[self->level])) {
        pass(self, begin); /* it may have only just come to lead */
        gauge_await(other, REACH);
    }
    search_piece(s, j, last, last < s->lengths[j]);
    if (self->role == LEADS) pass(self, end);
    if (self->role == FOLLOWS && begin < REACH) gauge_raise(&self->passed, end);
}

/* Goes on from a node at level j that has just been entered: to the end of its child if the runner
 * comes to lead, and otherwise to the end of the course. */
static void run_from(course *c, runner *self, uint32_t j)
{
    tree_cursor *s = self->search;
    for (;; j--) {
        offer_work(c, self, j);
        const uint32_t last = search_piece_end(s, j, j == c->top ? c->last : s->lengths[j]);
        run_piece(c, self, j, last);
        if (j == 0) return;
        s->lengths[j - 1] = last;
        for (; !has_next_child(c, s, j); j++)
            if (j == (self->role == LEADS ? self->level : c->top)) return;
        enter_next_child(s, j);
        const uint32_t x = s->lengths[j - 1];
        search_admit(s, s->own[j - 1], tuples_before(s, j - 1, x), j - 1, x);
    }
}

/* Sleeps until the runner is given work, which is true, or dismissed. */
static bool await_work(runner *self, uint64_t *calls)
{
    *calls += 1;
    gauge_await(&self->called, *calls);
    return !self->is_dismissed;
}

static void run(void *context, uint32_t thread)
{
    course *c = context;
    runner *self = &c->runners[thread], *other = other_than(c, self);
    uint64_t calls = 0;
    if (thread > 0 && !await_work(self, &calls)) return;
    run_from(c, self, thread > 0 ? self->level : c->top);
    while (self->role == LEADS) {
        pass_all(self);
        search_hand_on(self->search);
        gauge_raise(&self->turn, TURN_IS_OVER);
        if (!await_work(self, &calls)) return;
        run_from(c, self, self->level);
    }
    search_hand_on(self->search);
    other->is_dismissed = true;
    call(other);
}

void leapfrog_sieve(crew *threads, tree_cursor searches[SEARCHERS], uint32_t j, uint32_t last)
{
    course c = {.top = j, .last = last};
    c.is_shared = threads->threads > 1 && j > 2 && tuples(searches, j - 1, last) > LEAST_CHILD;
    if (!c.is_shared) {
        c.runners[0].search = searches;
        run_from(&c, c.runners, j);
        return;
    }
    for (uint32_t i = 0; i < SEARCHERS; i++) {
        runner *r = &c.runners[i];
        r->search = &searches[i];
        gauge_init(&r->passed);
        gauge_init(&r->turn);
        gauge_init(&r->called);
        memcpy(c.arrays[i], searches[i].own, sizeof c.arrays[i]);
    }
    gauge_raise(&c.runners[1].turn, TURN_IS_OVER);
    crew_run(threads, SEARCHERS, run, &c);
    for (uint32_t i = 0; i < SEARCHERS; i++) {
        runner *r = &c.runners[i];
        gauge_clear(&r->passed);
        gauge_clear(&r->turn);
        gauge_clear(&r->called);
        memcpy(searches[i].own, c.arrays[i], sizeof c.arrays[i]);
    }
}

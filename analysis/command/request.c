#include "analysis/command/command.h"

#include "common/containers/buffer.h"
#include "common/system/memory.h"
#include "common/text/signs.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct readings {
    buffer shown, warned; /* each holds one string of sentences */
    definition_set used;
    uint64_t streamed;
};

setting *request_setting(request *r, const char *name)
{
    for (setting *s = r->settings; s < r->settings + r->setting_count; s++)
        if (strcmp(s->option->name, name) == 0) return s;
    return NULL;
}

void request_add_options(request *r, const option *list)
{
    char *const homes[] = {[HOME_OWN] = r->options,
                           [HOME_SOURCE] = (char *)&r->source,
                           [HOME_OUTPUT] = (char *)&r->output};
    for (const option *o = list; o->name; o++) {
        setting *s = request_setting(r, o->name);
        assert(s || r->setting_count < MOST_SETTINGS);
        if (!s) s = &r->settings[r->setting_count++];
        *s = (setting){.option = o, .field = homes[o->home] + o->offset};
    }
}

bool request_init(request *r, const command *c, messenger messages, error *err)
{
    *r = (request){.command = c, .wants_source = c->needs != NEEDS_NO_SOURCE, .messages = messages};
    r->options = memory_array(1, c->options_size, err);
    r->readings = r->options ? memory_array(1, sizeof *r->readings, err) : NULL;
    if (!r->readings) return false;
    request_add_options(r, c->options);
    const setting *let = request_setting(r, "let");
    if (let) r->definitions = let->field;
    if (let) r->definitions->used = &r->readings->used;
    for (const setting *s = r->settings; s < r->settings + r->setting_count; s++)
        if (s->option->initial && !option_store(s->option, s->option->initial, s->field, err))
            return false;
    return true;
}

void request_clear(request *r)
{
    free(r->options);
    r->options = NULL;
    if (!r->readings) return;
    buffer_clear(&r->readings->shown);
    buffer_clear(&r->readings->warned);
    free(r->readings);
    r->readings = NULL;
}

void request_inherit(request *r, const definition_list *definitions)
{
    if (!r->definitions) return;
    *r->definitions = *definitions;
    r->definitions->used = &r->readings->used;
    r->inherited_definitions = definitions->count;
}

void request_review_definitions(const request *r)
{
    for (size_t i = r->inherited_definitions; r->definitions && i < r->definitions->count; i++)
        if (!definition_is_used(r->definitions, i))
            say(r->messages, "warning", "--let has no effect for '%s', which no expression uses",
                r->definitions->items[i].name);
}

static bool replace_default(const setting *s, const char *text, error *err)
{
    if (s->option->kind == VALUE_RANGES) ((range_list *)s->field)->count = 0;
    return option_store(s->option, text, s->field, err);
}

bool setting_give(setting *s, const char *text, error *err)
{
    bool ok;
    if (!s->given)
        ok = replace_default(s, text, err);
    else if (option_repeats(s->option))
        ok = option_store(s->option, text, s->field, err);
    else
        ok = FAIL(err, "given twice");
    s->given = true;
    return ok || FAIL_IN(err, "%s", option_spelling(s->option).text);
}

bool request_preset(request *r, const char *name, const char *text, error *err)
{
    const setting *s = request_setting(r, name);
    assert(s);
    return s->given || replace_default(s, text, err);
}

const char *request_take_operand(request *r)
{
    return r->operands_taken < r->operand_count ? r->operands[r->operands_taken++] : NULL;
}

bool request_names_source(const request *r)
{
    return r->operands_taken < r->operand_count || r->source.solve.n > 0;
}

void request_columns_suffice(request *r)
{
    if (request_names_source(r)) return;
    if (r->source.solve.rows == 3) {
        request_unused(r, &r->source.solve.kernel, "on a proof for three rows");
        request_unused(r, &r->source.solve.threads, "on a proof for three rows");
    }
    r->source.solve.n = 1;
    r->source.column_kernel = r->source.solve.kernel;
    r->source.solve.kernel = NULL;
}

bool request_prepare(request *r, error *err)
{
    if (r->command->prepare && !r->command->prepare(r, err)) return false;
    if (r->wants_source) r->source.path = request_take_operand(r);
    const char *extra = request_take_operand(r);
    if (extra)
        return FAIL(err, "unexpected argument '%s'; give one source, and quote an expression",
                    extra);
    for (const setting *s = r->settings; s < r->settings + r->setting_count; s++)
        if (!r->wants_source && !r->solves_alone && s->option->home == HOME_SOURCE)
            request_unused(r, s->field, "without a source");
    return true;
}

bool request_accepts(const request *r, const source *data, error *err)
{
    const command *c = r->command;
    if (c->rows.last > 0 && !source_require_rows(data, c->rows.first, c->rows.last, err))
        return false;
    return c->needs != NEEDS_POSITIONS || source_require_positions(data, err);
}

static const setting *setting_of(const request *r, const void *field)
{
    for (const setting *s = r->settings; s < r->settings + r->setting_count; s++)
        if (s->field == field) return s;
    return NULL;
}

bool request_gave(const request *r, const void *field)
{
    const setting *s = setting_of(r, field);
    return s && s->given;
}

void request_unused(const request *r, const void *field, const char *why)
{
    const setting *s = setting_of(r, field);
    if (s && s->given)
        say(r->messages, "warning", "%s has no effect %s", option_spelling(s->option).text, why);
}

/* False if the log has the sentence already. For want of memory it is merely not kept. */
static bool log_sentence(buffer *log, const char *sentence)
{
    if (log->size > 0 && strstr((const char *)log->bytes, sentence)) return false;
    error unused;
    if (!buffer_room(log, strlen(sentence) + 1, &unused)) return true;
    if (log->size > 0) log->bytes[log->size - 1] = ' ';
    return buffer_append(log, sentence, strlen(sentence) + 1, &unused);
}

void request_note_reading(const request *r, const char *typed, const expr *e)
{
    char sentence[2 * LONGEST_RESPELT];
    if (expr_reading(e)) {
        snprintf(sentence, sizeof sentence, "%s was read as %s.", typed, expr_reading(e));
        log_sentence(&r->readings->shown, sentence);
    }
    /* A rehearsal is silent, and must leave the warning to the real run. */
    if (expr_warning(e) && r->messages.stream &&
        log_sentence(&r->readings->warned, expr_warning(e)))
        say(r->messages, "warning", "%s", expr_warning(e));
}

const char *request_readings(const request *r)
{
    return r->readings->shown.size > 0 ? (const char *)r->readings->shown.bytes : NULL;
}

void request_note_streamed(const request *r, uint64_t cases)
{
    r->readings->streamed = cases;
}

uint64_t request_streamed(const request *r)
{
    return r->readings->streamed;
}

#include "cli/invocation.h"

#include "common/system/interrupt.h"

#include <inttypes.h>

static const argument *first_operand(const argument_list *arguments)
{
    for (const argument *a = arguments->items; a < arguments->items + arguments->count; a++)
        if (!a->option) return a;
    return NULL;
}

bool invocation_split(invocation *call, size_t count, const char *const *words, error *err)
{
    call->command = command_named(words[0], err);
    if (!call->command ||
        !arguments_split(call->command, count - 1, words + 1, &call->arguments, err))
        return false;
    if (call->command != &command_plot) return true;
    const argument *name = first_operand(&call->arguments);
    if (!name)
        return FAIL(err, "plot needs a figure's name and -o FILE, as in: %s", command_plot.example);
    call->figure = figure_named(name->text, err);
    return call->figure != NULL;
}

/* `plot` accepts the options of all figures, since scripts pass one set to several. */
static bool is_for_another_figure(const figure *f, const argument *a)
{
    if (!f || !a->option) return false;
    if (a->option->home != HOME_OWN) return !frame_takes(f->form, a->option, a->text);
    const option *own = option_named(f->analysis->options, a->option->name);
    return !own || !figure_takes(f, own);
}

bool invocation_takes(const invocation *call, const argument *a)
{
    return !is_for_another_figure(call->figure, a);
}

/* A map has a use for `--log colour`, so its warning about `--log x` names the value. */
static void warn_of_no_effect(const figure *f, const argument *a, messenger messages)
{
    const bool has_other_uses = a->option->home != HOME_OWN && frame_offers(f->form, a->option);
    say(messages, "warning", "--%s%s%s has no effect on the figure %s", a->option->name,
        has_other_uses ? " " : "", has_other_uses ? a->text : "", f->name);
}

static bool has_required_options(const figure *f, const request *r, error *err)
{
    for (const setting *s = r->settings; s < r->settings + r->setting_count; s++)
        if (!s->given && figure_requires(f, s->option))
            return FAIL(err, "plot %s needs --%s %s: %s", f->name, s->option->name,
                        option_value_name(s->option), s->option->help);
    return true;
}

bool invocation_bind(invocation *call, const definition_list *inherited, messenger messages,
                     error *err)
{
    const figure *f = call->figure;
    const argument_list *list = &call->arguments;
    request *r = &call->request;
    if (!request_init(r, f ? f->analysis : call->command, messages, err)) return false;
    if (f) request_add_options(r, command_plot.options);
    if (inherited) request_inherit(r, inherited);
    r->output.frame.definitions = r->definitions;
    const argument *figure_name = f ? first_operand(list) : NULL;
    for (const argument *a = list->items; a < list->items + list->count; a++) {
        if (is_for_another_figure(f, a))
            warn_of_no_effect(f, a, r->messages);
        else if (a != figure_name && !argument_give(a, r, err))
            return false;
    }
    if (f && !(has_required_options(f, r, err) && frame_read(&r->output.frame, err))) return false;
    return table_edits_check(&r->output.edits, err) && request_prepare(r, err);
}

void invocation_clear(invocation *call)
{
    request_clear(&call->request);
}

bool invocation_analyse(invocation *call, source *data, report *out, error *err)
{
    const figure *f = call->figure;
    request *r = &call->request;
    if (data && !request_accepts(r, data, err)) return false;
    if (f && f->adapt && !f->adapt(r, data, err)) return false;
    out->verbose = r->output.verbose;
    out->digits = (int)r->output.digits;
    if (!r->command->analyse(r, data, out, err) || !interrupt_check(err)) return false;
    if (!f && request_readings(r)) report_caution(out, "%s", request_readings(r));
    if (!report_check(out, err)) return false;
    if (!f) return report_edit(out, r->output.part, &r->output.edits, err);
    return !f->check || f->check(out, err);
}

void invocation_review_source(const invocation *call, const source *data)
{
    const request *r = &call->request;
    if (data->store->kind != SOURCE_SOLVER)
        request_unused(r, &r->source.solve.kernel, "with a file");
    const bool has_layers = store_has_layers(data->store);
    if (data->store->records) {
        request_unused(r, &r->source.solve.n, "on records; --range or --where chooses among them");
        request_unused(r, &r->source.solve.rows, "on records");
    }
    if (!data->store->used_threads)
        request_unused(r, &r->source.solve.threads, has_layers ? "on a summary" : "on this file");
    if (has_layers && data->n < r->source.solve.n)
        say(r->messages, "note", "%s ends at a = %u", data->name, data->n);
    if (data->store->unchecked_line)
        say(r->messages, "warning", "%s, line %" PRIu64 ": " MAY_BE_CUT_OFF, data->name,
            data->store->unchecked_line);
    const short_text caveat = source_caveat(data);
    if (*caveat.text && !r->command->takes_file_as_it_is)
        say(r->messages, "note", "%s", caveat.text);
}

bool invocation_rehearse(invocation *call, source *data, error *err)
{
    request *r = &call->request;
    const messenger messages = r->messages; /* which the real run will repeat */
    report unused = {0};
    r->messages.stream = NULL;
    data->rehearses = true;
    const bool ok = invocation_analyse(call, data, &unused, err);
    data->rehearses = false;
    r->messages = messages;
    report_clear(&unused);
    return ok || err->kind == ERROR_REHEARSED;
}

/* From arguments to a request. getopt_long is not used because it takes an operand such as
 * "-0.5" or "-a + b" for options. */
#include "cli/command.h"

#include <string.h>

static bool looks_like_option(const char *argument)
{
    if (argument[0] != '-' || argument[1] == '\0') return false;
    if (argument[1] == '-') return true;
    for (option_id id = 1; id < OPTION_COUNT; id++)
        if (options[id].letter == argument[1]) return true;
    const char *letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-";
    return argument[strspn(argument, letters)] == '\0';
}

/* Also finds the value, if it is attached as in "-n5" or "--rows=5". */
static option_id find_option(const command *self, const char *argument, const char **value,
                             error *err)
{
    const bool is_long = argument[1] == '-';
    const char *name = argument + 1 + is_long;
    const size_t length = strcspn(name, "=");
    const short_text typed = text_format("--%.*s", (int)length, name);
    suggestion similar = {.word = typed.text};
    for (const option_use *use = self->options; use->id; use++) {
        const option *o = &options[use->id];
        const short_text full = text_format("--%s", o->name);
        suggestion_offer(&similar, full.text);
        if (is_long ? strcmp(typed.text, full.text) != 0 : *name != o->letter) continue;
        const char *rest = name + (is_long ? length : 1);
        *value = *rest ? rest + (*rest == '=') : NULL;
        return use->id;
    }
    (void)FAIL(err, "%s has no option %.40s%s (see `chomp %s --help`)", self->name, argument,
               similar.hint.text, self->name);
    return OPTION_NONE;
}

bool command_parse(const command *self, int count, char *const *arguments, request *r, error *err)
{
    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        const char *argument = arguments[i], *value = NULL;
        if (!options_ended && strcmp(argument, "--") == 0) {
            options_ended = true;
        } else if (options_ended || !looks_like_option(argument)) {
            if (r->operand_count == MOST_OPERANDS) return FAIL(err, "too many arguments");
            r->operands[r->operand_count++] = argument;
        } else {
            const option_id id = find_option(self, argument, &value, err);
            if (id == OPTION_NONE) return false;
            const bool wants_value = options[id].kind != VALUE_NONE;
            if (value && !wants_value) return FAIL(err, "--%s takes no value", options[id].name);
            if (!value && wants_value && ++i == count)
                return FAIL(err, "%s needs a value: %s", argument, options[id].placeholder);
            if (!option_store(id, value ? value : arguments[i], r, err)) return false;
        }
    }
    return true;
}

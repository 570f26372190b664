#include "cli/recipes.h"

#include "analysis/source/text/lines.h"
#include "common/containers/buffer.h"
#include "common/system/memory.h"
#include "common/text/items.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_RECIPE = 4 * LONGEST_LINE };

#define BLANKS " \t"
#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define LETTERS_AND_DIGITS LOWER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

void print_quoted(const char *word, FILE *out)
{
    if (*word && !word[strspn(word, LETTERS_AND_DIGITS "-_./:,+=%@")]) {
        fputs(word, out);
        return;
    }
    fputc('\'', out);
    for (; *word; word++) {
        if (*word == '\'') fputs("'\\'", out);
        fputc(*word, out);
    }
    fputc('\'', out);
}

void print_argument(const argument *a, FILE *out)
{
    if (a->option) fprintf(out, " %s", option_spelling(a->option).text);
    if (!a->text) return;
    fputc(' ', out);
    print_quoted(a->text, out);
}

void print_inherited(const request *r, FILE *out)
{
    for (size_t i = 0; i < r->inherited_definitions; i++) {
        if (!definition_is_used(r->definitions, i)) continue;
        fprintf(out, " --let %s=", r->definitions->items[i].name);
        print_quoted(r->definitions->items[i].text, out);
    }
}

/* What a shell would act on is refused, so that a line means here what it would mean there. */
static bool needs_no_shell(char c, char quote, error *err)
{
    if (!strchr(quote == '"' ? "$`" : "$`|&;<>()", c)) return true;
    return FAIL(err, "this line runs without a shell such as bash, so put %c within single quotes",
                c);
}

/* A word processor curls quotes, and not always the right way, so either one of a pair will do. */
typedef struct {
    char plain;
    const char *curly[3];
} quote_kind;

static const quote_kind quote_kinds[] = {{'\'', {"‘", "’", "‚"}}, {'"', {"“", "”", "„"}}};

typedef struct {
    char plain;   /* ' or ", or 0 for no quote */
    size_t bytes; /* more than one if it is curly */
} quote_mark;

static quote_mark quote_at(const char *text)
{
    for (const quote_kind *kind = quote_kinds; kind < quote_kinds + COUNT_OF(quote_kinds); kind++) {
        if (*text == kind->plain) return (quote_mark){kind->plain, 1};
        for (size_t i = 0; i < COUNT_OF(kind->curly); i++)
            if (strncmp(text, kind->curly[i], strlen(kind->curly[i])) == 0)
                return (quote_mark){kind->plain, strlen(kind->curly[i])};
    }
    return (quote_mark){0};
}

/* A curly quote is also an apostrophe, as in Zeilberger’s. So it opens only at the start of a word
 * or after =, and closes only at the end of one. Within straight quotes it is text. */
static bool opens(quote_mark mark, const char *at, const char *word)
{
    return mark.bytes == 1 || (mark.plain && (at == word || at[-1] == '='));
}

static bool closes(quote_mark mark, const char *at, quote_mark open)
{
    if (mark.plain != open.plain) return false;
    if (open.bytes == 1) return mark.bytes == 1;
    return at[mark.bytes] == '\0' || strchr(BLANKS, at[mark.bytes]);
}

/* A word processor also makes a dash of the hyphens before an option. A name of one letter had one
 * hyphen, and any other had two. Returns the text after what was copied. */
static const char *copy_hyphens(const char *word, char **to)
{
    const size_t dash = strlen("–");
    if (strncmp(word, "–", dash) != 0 && strncmp(word, "—", dash) != 0) return word;
    const char *name = word + dash + (word[dash] == '-');
    const size_t letters = strspn(name, LOWER_CASE);
    if (letters == 0) return word;
    *(*to)++ = '-';
    if (letters > 1) *(*to)++ = '-';
    return name;
}

/* Copies the word at `*from` to `*to` without its quotes, and moves both past it. */
static bool copy_word(const char **from, char **to, error *err)
{
    quote_mark open = {0};
    const char *c = copy_hyphens(*from, to);
    for (; *c && (open.plain || !strchr(BLANKS, *c)); c++) {
        const char quote = open.plain;
        const quote_mark mark = quote_at(c);
        if (quote ? closes(mark, c, open) : opens(mark, c, *from)) {
            open = quote ? (quote_mark){0} : mark;
            c += mark.bytes - 1;
            continue;
        }
        const bool escapes =
            *c == '\\' && c[1] && quote != '\'' && (!quote || strchr("\"\\$`", c[1]));
        if (escapes)
            c++;
        else if (quote != '\'' && !needs_no_shell(*c, quote, err))
            return false;
        *(*to)++ = *c;
    }
    *(*to)++ = '\0';
    *from = c;
    return !open.plain || FAIL(err, "a %c is not closed", open.plain);
}

bool words_split(word_list *words, const char *text, error *err)
{
    words->storage = memory_array(strlen(text) + 1, 1, err);
    words->items = memory_array(strlen(text) / 2 + 1, sizeof *words->items, err);
    if (!words->storage || !words->items) return false;
    char *end = words->storage;
    for (text += strspn(text, BLANKS); *text && *text != '#'; text += strspn(text, BLANKS)) {
        const char *word = end;
        if (!copy_word(&text, &end, err)) return false;
        if (words->count > 0 || strcmp(word, "chomp") != 0) words->items[words->count++] = word;
    }
    return true;
}

void words_clear(word_list *words)
{
    free(words->items);
    free(words->storage);
    *words = (word_list){0};
}

bool recipe_name_check(const char *name, error *err)
{
    const size_t length = strlen(name);
    if (length > 0 && length <= LONGEST_RECIPE_NAME && strchr(LETTERS_AND_DIGITS, *name) &&
        strspn(name, LETTERS_AND_DIGITS "-_.") == length)
        return true;
    return FAIL(err,
                "'%.80s' cannot be a name: start with a letter or a digit, and use up to %d of "
                "those, '-', '_' and '.'",
                name, LONGEST_RECIPE_NAME);
}

/* The caller has passed the spaces in front. */
static bool read_name(recipe *r, const char *text, size_t length, error *err)
{
    r->name = strndup(text, length);
    return r->name ? recipe_name_check(text_trim(r->name), err) : FAIL_MEMORY(err);
}

typedef struct {
    recipe_list *list;
    line_reader lines;
    buffer introduction, heading, title, description, text; /* each a string, or empty */
} reader;

/* Appends to a string, with a space between. */
static bool join(buffer *string, const char *more, error *err)
{
    if (string->size > 0) string->bytes[string->size - 1] = ' ';
    return buffer_append(string, more, strlen(more) + 1, err);
}

static char *take(buffer *string)
{
    char *text = string->size > 0 ? (char *)string->bytes : NULL;
    if (text) *string = (buffer){0};
    return text;
}

/* A line that ends in a backslash goes on in the next. */
static bool read_continued(reader *in, error *err)
{
    in->text.size = 0;
    for (;;) {
        line_reader *lines = &in->lines;
        const bool continues = lines->length > 0 && lines->text[lines->length - 1] == '\\';
        if (continues) lines->text[lines->length - 1] = '\0';
        if (!join(&in->text, lines->text, err)) return false;
        if (in->text.size > LONGEST_RECIPE) return FAIL(err, "the recipe is too long");
        if (!continues) return true;
        if (!lines_next_any(lines, err)) return false;
    }
}

static bool read_recipe(reader *in, error *err)
{
    recipe_list *list = in->list;
    if (list->count == MOST_RECIPES) return FAIL(err, "a file may have %d recipes", MOST_RECIPES);
    if (!memory_reserve(&list->items, &list->capacity, list->count + 1, sizeof(recipe), err))
        return false;
    char *place;
    if (asprintf(&place, "%s, line %" PRIu64, in->lines.in->name, in->lines.number) < 0)
        return FAIL_MEMORY(err);
    recipe *r = &list->items[list->count++];
    *r = (recipe){.place = place,
                  .heading = take(&in->heading),
                  .title = take(&in->title),
                  .description = take(&in->description),
                  .definition_count = list->definitions.list.count};
    if (!read_continued(in, err)) return false;
    const char *text = (const char *)in->text.bytes;
    text += strspn(text, BLANKS);
    const char *colon = strchr(text, ':');
    const bool ok = (colon || FAIL(err, "expected NAME: COMMAND")) &&
                    read_name(r, text, (size_t)(colon - text), err) &&
                    words_split(&r->words, colon + 1, err) &&
                    (r->words.count > 0 || FAIL(err, "expected a command after the name"));
    return ok || FAIL_IN(err, "%s", place);
}

/* A comment above a definition is about that, and describes no recipe. */
static bool read_definition(reader *in, error *err)
{
    in->description.size = 0;
    if (!read_continued(in, err)) return false;
    const char *text = (const char *)in->text.bytes, *definition = definition_in_line(text);
    const bool ok = definition ? kept_definitions_add(&in->list->definitions, definition, err)
                               : FAIL(err, "expected let NAME = EXPR");
    return ok || lines_locate(&in->lines, err);
}

static bool read_line(reader *in, error *err)
{
    const char *text = lines_content(&in->lines);
    if (line_is_fence(text)) return true;
    if (definition_in_line(text)) return read_definition(in, err);
    if (*text == '>') return join(&in->introduction, text + strspn(text, ">" BLANKS), err);
    if (*text && *text != '#') return read_recipe(in, err);
    const size_t marks = strspn(text, "#");
    buffer *into = marks == 2 ? &in->heading : marks > 2 ? &in->title : &in->description;
    if (marks != 1) in->description.size = 0;
    text += strspn(text, "#" BLANKS);
    if (!*text) return true;
    if (marks != 1) into->size = 0;
    return join(into, text, err);
}

bool recipes_read(recipe_list *list, input *from, error *err)
{
    reader in = {.list = list};
    lines_init(&in.lines, from);
    bool ok = lines_next_any(&in.lines, err);
    while (ok && !in.lines.ended)
        ok = read_line(&in, err) && lines_next_any(&in.lines, err);
    if (ok && list->count == 0) ok = FAIL(err, "%s has no recipe", from->name);
    list->introduction = take(&in.introduction);
    buffer_clear(&in.heading);
    buffer_clear(&in.title);
    buffer_clear(&in.description);
    buffer_clear(&in.text);
    input_close(from);
    return ok;
}

void recipes_clear(recipe_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        recipe *r = &list->items[i];
        free(r->name);
        free(r->place);
        free(r->heading);
        free(r->title);
        free(r->description);
        words_clear(&r->words);
    }
    free(list->items);
    free(list->introduction);
    kept_definitions_clear(&list->definitions);
    *list = (recipe_list){0};
}

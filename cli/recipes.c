#include "cli/recipes.h"

#include "analysis/source/text/lines.h"
#include "common/containers/buffer.h"
#include "common/system/memory.h"
#include "common/text/items.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_RECIPES = 1000, LONGEST_NAME = 60, LONGEST_RECIPE = 4 * LONGEST_LINE };

#define BLANKS " \t"
#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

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

/* What a shell would act on is refused, so that a line means here what it would mean there. */
static bool needs_no_shell(char c, char quote, error *err)
{
    if (!strchr(quote == '"' ? "$`" : "$`|&;<>()", c)) return true;
    return FAIL(err, "a recipe runs without a shell, so put %c within single quotes", c);
}

/* Copies the word at `*from` to `*to` without its quotes, and moves both past it. */
static bool copy_word(const char **from, char **to, error *err)
{
    char quote = '\0';
    const char *c = *from;
    for (; *c && (quote || !strchr(BLANKS, *c)); c++) {
        if (quote ? *c == quote : *c == '\'' || *c == '"') {
            quote = (char)(quote ? '\0' : *c);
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
    return !quote || FAIL(err, "a %c is not closed", quote);
}

static bool split_words(recipe *r, const char *text, error *err)
{
    r->storage = memory_array(strlen(text) + 1, 1, err);
    r->words = memory_array(strlen(text) / 2 + 1, sizeof *r->words, err);
    if (!r->storage || !r->words) return false;
    char *end = r->storage;
    for (text += strspn(text, BLANKS); *text && *text != '#'; text += strspn(text, BLANKS)) {
        const char *word = end;
        if (!copy_word(&text, &end, err)) return false;
        if (r->word_count > 0 || strcmp(word, "chomp") != 0) r->words[r->word_count++] = word;
    }
    return r->word_count > 0 || FAIL(err, "expected a command after the name");
}

/* A name becomes a file's, so it must stay in its folder, and mean nothing to a shell or to TeX. */
static bool read_name(recipe *r, const char *text, size_t length, error *err)
{
    r->name = strndup(text, length);
    if (!r->name) return FAIL_MEMORY(err);
    length = strlen(text_trim(r->name)); /* the caller has passed the spaces in front */
    if (length > 0 && length <= LONGEST_NAME && strchr(LETTERS_AND_DIGITS, *text) &&
        strspn(r->name, LETTERS_AND_DIGITS "-_.") == length)
        return true;
    return FAIL(err,
                "'%.80s' cannot be a name: start with a letter or a digit, and use up to %d of "
                "those, '-', '_' and '.'",
                r->name, LONGEST_NAME);
}

typedef struct {
    recipe_list *list;
    line_reader lines;
    buffer heading, description, text; /* each a string, or empty */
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
    *r = (recipe){
        .place = place, .heading = take(&in->heading), .description = take(&in->description)};
    if (!read_continued(in, err)) return false;
    const char *text = (const char *)in->text.bytes;
    text += strspn(text, BLANKS);
    const char *colon = strchr(text, ':');
    const bool ok = (colon || FAIL(err, "expected NAME: COMMAND")) &&
                    read_name(r, text, (size_t)(colon - text), err) &&
                    split_words(r, colon + 1, err);
    return ok || FAIL_IN(err, "%s", place);
}

static bool read_line(reader *in, error *err)
{
    const char *text = lines_content(&in->lines);
    if (line_is_fence(text)) return true;
    if (*text && *text != '#') return read_recipe(in, err);
    const bool is_heading = strncmp(text, "##", 2) == 0;
    if (is_heading || !*text) in->description.size = 0;
    text += strspn(text, "#" BLANKS);
    if (!*text) return true;
    if (is_heading) in->heading.size = 0;
    return join(is_heading ? &in->heading : &in->description, text, err);
}

bool recipes_read(recipe_list *list, input *from, error *err)
{
    reader in = {.list = list};
    lines_init(&in.lines, from);
    bool ok = lines_next_any(&in.lines, err);
    while (ok && !in.lines.ended)
        ok = read_line(&in, err) && lines_next_any(&in.lines, err);
    if (ok && list->count == 0) ok = FAIL(err, "%s has no recipe", from->name);
    buffer_clear(&in.heading);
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
        free(r->description);
        free(r->words);
        free(r->storage);
    }
    free(list->items);
    *list = (recipe_list){0};
}

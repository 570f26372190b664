/* Any bytes are either refused or read as recipes in valid UTF-8, whose words are either refused or
 * read as a position. */
#include "analysis/command/typed_position.h"
#include "cli/recipes.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

static void require_utf8(const char *text)
{
    while (text && *text) {
        uint32_t code;
        const size_t length = text_decode_utf8(text, &code);
        if (length == 0) abort();
        text += length;
    }
}

static void check_recipe(const recipe *r)
{
    static const command moves = {.example = "chomp moves 5 5 3"};
    request call = {.command = &moves};
    require_utf8(r->heading);
    require_utf8(r->description);
    if (r->words.count == 0) abort();
    for (size_t i = 0; i < r->words.count; i++) {
        require_utf8(r->words.items[i]);
        if (i < MOST_OPERANDS) call.operands[call.operand_count++] = r->words.items[i];
    }
    long_position p;
    error err;
    if (request_take_position(&call, MAX_LENGTH, &p, &err) && p.length[0] == 0) abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    input in;
    error err;
    if (size == 0 || !input_of_bytes(&in, bytes, size, "input", &err)) return 0;
    recipe_list list = {0};
    const bool ok = recipes_read(&list, &in, &err);
    for (size_t i = 0; ok && i < list.count; i++)
        check_recipe(&list.items[i]);
    recipes_clear(&list);
    return 0;
}

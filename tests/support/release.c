#include "tests/support/release.h"

#include "tests/support/support.h"

void for_each_line(const char *fixture, line_check *check, void *context)
{
    char *text = copy_of(assert_run(0, "", "cat \"$ROOT\"/tests/fixtures/release-*/%s", fixture));
    size_t checked = 0;
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        if (!*line || *line == '#') continue;
        check(line, context);
        checked++;
    }
    free(text);
    REQUIRE(checked > 0, "%s pins nothing", fixture);
}

char *split_columns(char *line)
{
    char *colon = strstr(line, ": ");
    if (!colon) return NULL;
    *colon = '\0';
    return colon + 2;
}

void require_columns(const char *csv, const char *columns, const char *where)
{
    const size_t length = strlen(columns);
    REQUIRE(strncmp(csv, columns, length) == 0 && (csv[length] == ',' || csv[length] == '\n'),
            "%s: the columns must begin\n%s\nbut are\n%.*s", where, columns,
            (int)strcspn(csv, "\n"), csv);
}

void check_file(char *line, void *context)
{
    (void)context;
    const char *columns = split_columns(line);
    char start[1024];
    FILE *file = fopen(text_format("out/%s", line).text, "r");
    REQUIRE(file, "reproduce did not write %s", line);
    const bool filled = fgets(start, sizeof start, file) != NULL;
    fclose(file);
    REQUIRE(filled, "%s is empty", line);
    if (columns) require_columns(start, columns, line);
}

/* Reading the fixtures that record what each release offered. */
#ifndef TESTS_SUPPORT_RELEASE_H
#define TESTS_SUPPORT_RELEASE_H

typedef void line_check(char *line, void *context);

/* The lines of this fixture in every release that has it. */
void for_each_line(const char *fixture, line_check *check, void *context);

/* Cuts "NAME: COLUMNS" in two and returns the columns, or NULL if there are none. */
char *split_columns(char *line);
void require_columns(const char *csv, const char *columns, const char *where);

/* For a line that names a file, which must be in the folder "out". */
line_check check_file;

#endif

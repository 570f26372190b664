/* The report behind a figure, for a script that a user will restyle. */
#ifndef PLOTS_GNUPLOT_SCRIPT_TABLES_H
#define PLOTS_GNUPLOT_SCRIPT_TABLES_H

#include "common/report/report.h"

#include <stdio.h>

/* Defines $<name> for each table, with its columns addressed by name. */
void script_tables(FILE *script, const report *data);

#endif

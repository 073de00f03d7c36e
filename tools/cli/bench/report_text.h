/* The report on the terminal. */
#ifndef FLORET_CLI_REPORT_TEXT_H
#define FLORET_CLI_REPORT_TEXT_H

#include "report.h"

#include <stdio.h>

/* Prints the verdict, and then a short table for each scene. `with_details` adds all the others. */
void report_text(const report *all, bool with_details, FILE *stream);

#endif

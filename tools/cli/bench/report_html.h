/* The measured rows as one HTML file that needs no network. report.html is its head. */
#ifndef FLORET_CLI_REPORT_HTML_H
#define FLORET_CLI_REPORT_HTML_H

#include "report.h"

#include <floret.h>
#include <stdio.h>

bool report_html(const report *all, FILE *stream, floret_error *err);

#endif

/* The text of --help, wrapped to 80 columns. packaging/completion.sh parses it, and relies on three
 * things: an option's line starts with two spaces and a dash, two spaces end its name and value,
 * and a list of values follows the word "Choices:". */
#ifndef FLORET_COMMON_HELP_H
#define FLORET_COMMON_HELP_H

#include "command.h"

#include <stdio.h>

/* Whether the word is --help or -h. */
bool asks_for_help(const char *word);

/* Prints the command's usage, its options in groups, and its examples to standard output. */
void print_command_help(const command *c);

/* Prints the text, wrapped, and then a newline. */
void print_paragraph(FILE *stream, const char *text);

/* Prints a heading, and then each example under a shell comment that gives its purpose. */
void print_examples(FILE *stream, const example *examples);

#endif

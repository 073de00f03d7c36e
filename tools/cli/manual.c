#include "manual.h"

#include <stdio.h>
#include <string.h>

static const char page[] = {
#include "manual.1.in.inc"
    0};

/* The line of the page that the commands and their options replace. */
static const char placeholder[] = "@COMMANDS@\n";

/* Escapes the characters that roff would turn into typographic ones, which a shell does not
 * take. */
static void print_roff(const char *text)
{
    if (text[0] == '.') fputs("\\&", stdout); /* Otherwise a line that starts so is a request. */
    for (; *text; text++) {
        switch (*text) {
        case '-': fputs("\\-", stdout); break;
        case '\'': fputs("\\(aq", stdout); break;
        case '`': fputs("\\(ga", stdout); break;
        case '\\': fputs("\\e", stdout); break;
        default: putchar(*text);
        }
    }
}

static void print_between(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    print_roff(text);
    fputs(after, stdout);
}

static void print_option(const option *o)
{
    print_between(".TP\n\\fB", o->name, "\\fR");
    if (o->value) print_between(" \\fI", o->value, "\\fR");
    print_between("\n", o->help, "\n");
    if (o->repeats) puts("May be repeated.");
    const char *const *choices = choices_of(o);
    if (choices) fputs("Choices:", stdout);
    for (; choices && *choices; choices++)
        print_between(" \\fB", *choices, choices[1] ? "\\fR," : "\\fR.\n");
}

/* Prints the options in groups, with each group's heading between `before` and `after`. */
static void print_groups(const option_list *list, const char *before, const char *after)
{
    for (option_group group = 0; group < GROUP_COUNT; group++) {
        bool has_heading = false;
        for (size_t i = 0; i < list->count; i++) {
            if (list->options[i]->group != group) continue;
            if (!has_heading) print_between(before, group_heading(group), after);
            has_heading = true;
            print_option(list->options[i]);
        }
    }
}

static bool contains(const option_list *list, const option *o)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->options[i] == o) return true;
    return false;
}

/* Returns the options that are in the tables of more than one command. */
static option_list find_shared_options(const command *const *commands)
{
    option_list shared = {0};
    for (const command *const *first = commands; *first; first++) {
        option_list own = options_of(*first);
        for (const command *const *second = first + 1; *second; second++) {
            option_list other = options_of(*second);
            for (size_t i = 0; i < own.count; i++)
                if (contains(&other, own.options[i]) && !contains(&shared, own.options[i]))
                    shared.options[shared.count++] = own.options[i];
        }
    }
    return shared;
}

/* Describes the command's own options in full, and only names those that it shares. */
static void print_command_options(const command *c, const option_list *shared)
{
    option_list all = options_of(c), own = {0}, named = {0};
    for (size_t i = 0; i < all.count; i++) {
        option_list *list = contains(shared, all.options[i]) ? &named : &own;
        list->options[list->count++] = all.options[i];
    }
    print_groups(&own, ".PP\n\\fI", "\\fR\n");
    if (named.count > 0) puts(".PP\nIt takes these SHARED OPTIONS:");
    for (size_t i = 0; i < named.count; i++)
        print_between("\\fB", named.options[i]->name, i + 1 < named.count ? "\\fR,\n" : "\\fR.\n");
}

static void print_command(const command *c, const option_list *shared)
{
    print_between(".SS floret ", c->name, c->operands[0] ? " " : "");
    print_between("", c->operands, "\n");
    print_between("", c->summary, ".\n");
    if (c->description) print_between("", c->description, "\n");
    print_command_options(c, shared);
    puts(".PP\n\\fIExamples\\fR");
    for (const example *e = c->examples; e->line; e++) {
        print_between(".TP 2\n", e->purpose, "\n");
        print_between("\\fB", e->line, "\\fR\n");
    }
}

void print_manual(const command *const *commands)
{
    const char *gap = strstr(page, placeholder);
    puts(".\\\" Made by `floret help --man > packaging/floret.1`. Edit tools/cli/manual.1.in and\n"
         ".\\\" the tables of options, not this file.");
    fwrite(page, 1, (size_t)(gap - page), stdout);
    option_list shared = find_shared_options(commands);
    puts(".SH COMMANDS");
    for (const command *const *c = commands; *c; c++)
        print_command(*c, &shared);
    puts(".SH SHARED OPTIONS");
    print_groups(&shared, ".SS ", "\n");
    fputs(gap + strlen(placeholder), stdout);
}

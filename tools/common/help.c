#include "help.h"

#include <string.h>

/* In characters. The description of every option starts at DESCRIPTION_COLUMN. */
enum { LINE_WIDTH = 80, DESCRIPTION_COLUMN = 24 };

/* A paragraph that is being printed. All of its lines start at the column `indent`. */
typedef struct paragraph {
    FILE *stream;
    int indent;
    int column; /* The number of characters on the present line. */
} paragraph;

bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static void end_line(paragraph *p)
{
    fputc('\n', p->stream);
    p->column = 0;
}

/* Prints `length` characters of `word` and then `suffix`, on a new line if they do not fit. */
static void add_word(paragraph *p, const char *word, int length, const char *suffix)
{
    if (p->column + 1 + length + (int)strlen(suffix) > LINE_WIDTH) end_line(p);
    int spaces = p->column > p->indent ? 1 : p->indent - p->column;
    p->column += fprintf(p->stream, "%*s%.*s%s", spaces, "", length, word, suffix);
}

static void add_text(paragraph *p, const char *text)
{
    while (*text) {
        int length = (int)strcspn(text, " ");
        add_word(p, text, length, "");
        text += length;
        text += strspn(text, " ");
    }
}

void print_paragraph(FILE *stream, const char *text)
{
    paragraph p = {.stream = stream};
    add_text(&p, text);
    end_line(&p);
}

static void print_option(const option *o)
{
    paragraph p = {.stream = stdout, .indent = DESCRIPTION_COLUMN};
    p.column = printf("  %s", o->name);
    if (o->value) p.column += printf(" %s", o->value);
    if (p.column + 2 > DESCRIPTION_COLUMN) end_line(&p);
    add_text(&p, o->help);
    if (o->repeats) add_text(&p, "May be repeated.");
    const char *const *choices = choices_of(o);
    if (choices) add_text(&p, "Choices:");
    for (; choices && *choices; choices++)
        add_word(&p, *choices, (int)strlen(*choices), choices[1] ? "," : ".");
    end_line(&p);
}

static void print_group(const option_list *list, option_group group)
{
    bool has_heading = false;
    for (size_t i = 0; i < list->count; i++) {
        if (list->options[i]->group != group) continue;
        if (!has_heading) printf("\n%s:\n", group_heading(group));
        has_heading = true;
        print_option(list->options[i]);
    }
}

void print_examples(FILE *stream, const example *examples)
{
    fputs("\nExamples:", stream);
    for (const example *e = examples; e->line; e++)
        fprintf(stream, "\n  # %s\n  %s\n", e->purpose, e->line);
}

void print_command_help(const command *c)
{
    printf("usage: floret %s%s%s\n\n", c->name, c->operands[0] ? " " : "", c->operands);
    printf("%s.\n", c->summary);
    if (c->description) {
        putchar('\n');
        print_paragraph(stdout, c->description);
    }
    option_list list = options_of(c);
    for (option_group group = 0; group < GROUP_COUNT; group++)
        print_group(&list, group);
    if (c->examples) print_examples(stdout, c->examples);
}

#include "arguments.h"

#include "console.h"
#include "errors.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const option *find_option(const command *c, const char *name, floret_error *err)
{
    option_list list = options_of(c);
    const char *names[MAX_OPTIONS + 1] = {0};
    for (size_t i = 0; i < list.count; i++)
        names[i] = list.options[i]->name;
    int index = floret_find_name(strcmp(name, "--output") == 0 ? "-o" : name, names, "option", err);
    return index < 0 ? NULL : list.options[index];
}

/* Takes "--name value" or "--name=value", and moves *argv to the last word that it used. */
static bool parse_option(const command *c, char ***argv, arguments *args, floret_error *err)
{
    const char *word = **argv, *equals = strchr(word, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    if (strncmp(word, "-I", 2) == 0 && word[2]) { /* Compilers also take -IFOLDER as one word. */
        name[2] = '\0';
        equals = word + 1;
    }
    const option *o = find_option(c, name, err);
    if (!o) return false;
    if (!o->value && equals) return REFUSE(err, "%s takes no value", o->name);
    const char *value = "";
    if (o->value) value = equals ? equals + 1 : *++*argv;
    if (!value) return REFUSE(err, "%s needs a value: %s %s", o->name, o->name, o->value);
    const char *earlier = argument_text(args, o->name);
    if (earlier && !o->repeats && strcmp(earlier, value) != 0) {
        char message[256];
        snprintf(message, sizeof message, "%s is given twice; the last one holds", o->name);
        print_warning(NULL, message);
    }
    args->list[args->count++] = (struct argument){.name = o->name, .value = value};
    return true;
}

bool arguments_parse(const command *c, char **argv, arguments *args, floret_error *err)
{
    args->count = 0;
    size_t operands = 0;
    for (bool only_operands = false; *argv; argv++) {
        if (args->count == MAX_ARGUMENTS)
            return REFUSE(err, "more than %d arguments", MAX_ARGUMENTS);
        if (!only_operands && strcmp(*argv, "--") == 0) {
            only_operands = true;
        } else if (!only_operands && (*argv)[0] == '-' && (*argv)[1]) {
            if (!parse_option(c, &argv, args, err)) return false;
        } else if (operands++ < c->max_operands) {
            args->list[args->count++] = (struct argument){.value = *argv};
        } else {
            return REFUSE(err, "unexpected \"%s\"; usage: floret %s %s", *argv, c->name,
                          c->operands);
        }
    }
    if (operands >= c->min_operands) return true;
    if (strstr(c->operands, "SCENE"))
        return REFUSE(err, "usage: floret %s %s; `floret list` shows the built-in scenes", c->name,
                      c->operands);
    return REFUSE(err, "usage: floret %s %s; `floret %s --help` has examples", c->name, c->operands,
                  c->name);
}

/* A NULL `name` matches the operands. */
static bool has_name(const struct argument *given, const char *name)
{
    if (!name || !given->name) return name == given->name;
    return strcmp(name, given->name) == 0;
}

const char *argument_text(const arguments *args, const char *name)
{
    for (size_t i = args->count; i-- > 0;)
        if (has_name(&args->list[i], name)) return args->list[i].value;
    return NULL;
}

bool argument_is_given(const arguments *args, const char *name)
{
    return argument_text(args, name) != NULL;
}

bool argument_number(const arguments *args, const char *name, double min, double max,
                     double *number, floret_error *err)
{
    const char *value = argument_text(args, name);
    if (!value) return true;
    char *end;
    *number = strtod(value, &end);
    bool is_number = end != value && !*end;
    if (is_number && *number >= min && *number <= max) return true;
    return REFUSE(err, "%s: found \"%s\", expected a number from %.10g to %.10g", name, value, min,
                  max);
}

bool argument_whole_number(const arguments *args, const char *name, double min, double max,
                           double *number, floret_error *err)
{
    if (!argument_number(args, name, min, max, number, err)) return false;
    return *number == floor(*number) || REFUSE(err, "%s: expected a whole number", name);
}

void argument_list(const arguments *args, const char *name, word_list *list)
{
    list->count = 0;
    for (size_t i = 0; i < args->count; i++)
        if (has_name(&args->list[i], name)) list->words[list->count++] = args->list[i].value;
    list->words[list->count] = NULL;
}

const char *argument_operand(const arguments *args)
{
    return argument_text(args, NULL);
}

bool split_assignment(const char *text, const char *form, assignment *result, floret_error *err)
{
    const char *equals = strchr(text, '=');
    if (!equals) return REFUSE(err, "found \"%s\", expected %s", text, form);
    snprintf(result->name, sizeof result->name, "%.*s", (int)(equals - text), text);
    result->value = equals + 1;
    return true;
}

#include "formula/code_limits.h"

#include <stdlib.h>

/* The binary operators by their first character, in order of precedence from the highest. */
static const char *const operator_ranks[] = {"*/%", "+-", "<>=!", "&|^", "?:,"};
enum { RANKS = COUNT_OF(operator_ranks), NO_OPERAND = -1 };

/* An operator-precedence parser that keeps only the height of each subtree. A literal has height
 * zero, and so has arithmetic on literals, which the compiler folds as it reads. */
typedef struct expression {
    int left[RANKS]; /* of the left operand that waits at each rank, or NO_OPERAND */
    int operand;
} expression;

static int parent_height(int a, int b)
{
    return a == 0 && b == 0 ? 0 : MAX(a, b) + 1;
}

/* Joins the operand to those that wait at ranks up to `last_rank`, and returns the height. */
static int reduce(expression *e, int last_rank)
{
    int height = e->operand;
    for (int rank = 0; rank <= last_rank; rank++) {
        if (e->left[rank] != NO_OPERAND) height = parent_height(e->left[rank], height);
        e->left[rank] = NO_OPERAND;
    }
    e->operand = 0;
    return height;
}

static bool is_symbol_among(token t, const char *symbols)
{
    return t.kind == TOKEN_SYMBOL && strchr(symbols, *t.start);
}

static bool ends_operand(token t)
{
    if (token_is_among(t, " return else do if while for switch ")) return false;
    return t.kind != TOKEN_SYMBOL || is_symbol_among(t, ")]");
}

/* Returns the height of the tallest expression from *t up to the bracket that closes the group, or
 * up to `last`, and moves *t there. In a list, such as a call's arguments, a comma is no operator.
 * The recursion is as deep as brackets are nested, which declarations_read has limited. */
static int group_height(token *t, token last, bool is_list)
{
    expression e = {0};
    for (int rank = 0; rank < RANKS; rank++)
        e.left[rank] = NO_OPERAND;
    int max_height = 0;
    token before = {.kind = TOKEN_SYMBOL, .start = "("};
    for (; t->start < last.start && !is_symbol_among(*t, ")]}"); before = *t, *t = token_next(*t)) {
        if (is_symbol_among(*t, "([{")) {
            bool is_block = token_is(*t, "{");
            *t = token_next(*t);
            int inner = group_height(t, last, is_block || ends_operand(before));
            e.operand = ends_operand(before) ? parent_height(e.operand, inner) : inner;
            max_height = MAX(max_height, e.operand);
            if (is_block) e.operand = 0;
        } else if (t->kind == TOKEN_NAME) {
            e.operand = token_is(before, ".") ? e.operand + 1 : 1;
        } else if (t->kind == TOKEN_NUMBER) {
            e.operand = 0;
        } else if (token_is(*t, ";") || (is_list && token_is(*t, ","))) {
            int height = reduce(&e, RANKS - 1);
            max_height = MAX(max_height, height);
        } else if (ends_operand(before)) {
            for (int rank = 0; rank < RANKS; rank++)
                if (is_symbol_among(*t, operator_ranks[rank])) e.left[rank] = reduce(&e, rank);
        }
    }
    int height = reduce(&e, RANKS - 1);
    return MAX(max_height, height);
}

static bool check_expressions(const declaration *d, floret_error *err)
{
    token t = d->type;
    int height = group_height(&t, d->last, true);
    if (height <= MAX_EXPRESSION_LEVELS) return true;
    return REFUSE(err,
                  "an expression in %.*s has %d levels, such as the terms of a sum, and the limit "
                  "is %d; use a loop, or several statements",
                  MIN(token_length(d->name), 80), d->name.start, height, MAX_EXPRESSION_LEVELS);
}

/* The size of a declaration once its calls are inlined. Both numbers stop growing just past their
 * limits, so they cannot overflow. */
typedef struct inlined {
    enum { UNMEASURED, MEASURING, MEASURED } state;
    int tokens, call_depth;
} inlined;

static inlined measure(const declarations *all, const declaration *d, int level, inlined *known);

/* Choosing among overloads needs the arguments' types. The smallest is taken, so that no formula is
 * refused for a call that it does not make. */
static inlined measure_callee(const declarations *all, token name, int level, inlined *known)
{
    inlined smallest = {.state = UNMEASURED};
    const declaration *d;
    for (size_t i = 0; (d = declaration_named(all, name, i)); i++) {
        if (!d->has_body || !d->is_needed) continue;
        inlined callee = measure(all, d, level, known);
        if (callee.state == MEASURED &&
            (smallest.state != MEASURED || callee.tokens < smallest.tokens))
            smallest = callee;
    }
    return smallest;
}

/* `known` caches the result for each declaration. `level` counts the calls that led here. */
static inlined measure(const declarations *all, const declaration *d, int level, inlined *known)
{
    inlined *result = &known[d - declaration_at(all, 0)];
    if (result->state != UNMEASURED) return *result;
    if (level > MAX_CALL_DEPTH) return (inlined){.state = MEASURED, .call_depth = MAX_CALL_DEPTH};
    result->state = MEASURING;
    int tokens = 0, call_depth = 0;
    for (token before = d->name, t = token_next(before); t.start < d->last.start;
         before = t, t = token_next(t)) {
        tokens += d->is_function; /* a global table of numbers is not copied */
        if (token_is(t, "(") && before.start != d->name.start) {
            inlined callee = measure_callee(all, before, level + 1, known);
            tokens += callee.tokens;
            if (callee.state == MEASURED) call_depth = MAX(call_depth, callee.call_depth + 1);
        }
        tokens = MIN(tokens, MAX_INLINED_TOKENS + 1);
    }
    *result = (inlined){
        .state = MEASURED, .tokens = tokens, .call_depth = MIN(call_depth, MAX_CALL_DEPTH + 1)};
    return *result;
}

static bool check_calls(const declarations *all, const declaration *d, inlined *known,
                        floret_error *err)
{
    inlined size = measure(all, d, 0, known);
    int name_length = MIN(token_length(d->name), 80);
    if (size.call_depth > MAX_CALL_DEPTH)
        return REFUSE(err, "the calls from %.*s are nested beyond the limit of %d deep",
                      name_length, d->name.start, MAX_CALL_DEPTH);
    if (size.tokens > MAX_INLINED_TOKENS)
        return REFUSE(err,
                      "with every call inlined, %.*s exceeds the limit of %d tokens; use a loop in "
                      "place of repeated calls",
                      name_length, d->name.start, MAX_INLINED_TOKENS);
    return true;
}

/* `members` has a count for each declaration. A struct can hold only structs that were declared
 * before it, so their counts are known. */
static bool check_struct(const declarations *all, const declaration *d, int *members,
                         floret_error *err)
{
    if (!token_is(d->type, "struct")) return true;
    int count = 0, count_per_name = 1;
    for (token t = d->name; t.start < d->last.start && count <= MAX_STRUCT_MEMBERS;
         t = token_next(t)) {
        const declaration *type = declaration_named(all, t, 0);
        if (type) count_per_name = MAX(count_per_name, members[type - declaration_at(all, 0)]);
        if (is_symbol_among(t, ",;")) count += count_per_name;
        if (token_is(t, ";")) count_per_name = 1;
    }
    members[d - declaration_at(all, 0)] = count;
    if (count <= MAX_STRUCT_MEMBERS) return true;
    return REFUSE(err, "with the structs inside it, %.*s exceeds the limit of %d members",
                  MIN(token_length(d->name), 80), d->name.start, MAX_STRUCT_MEMBERS);
}

bool code_check_limits(const declarations *all, const source *lines, floret_error *err)
{
    inlined *known = allocate(all->list.count, sizeof *known, err);
    int *members = allocate(all->list.count, sizeof *members, err);
    bool ok = known && members;
    const declaration *d;
    for (size_t i = 0; ok && (d = declaration_at(all, i)); i++) {
        if (!d->is_needed) continue;
        ok = check_expressions(d, err);
        if (ok) ok = check_calls(all, d, known, err);
        if (ok) ok = check_struct(all, d, members, err);
        if (!ok) source_blame(lines, d->name.line, err);
    }
    free(members);
    free(known);
    return ok;
}

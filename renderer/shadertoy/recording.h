/* Rewriting a shader so that it records the calls that may be its march, for passes/calls.comp. */
#ifndef FLORET_SHADERTOY_RECORDING_H
#define FLORET_SHADERTOY_RECORDING_H

#include "shadertoy/sites.h"

enum { MAX_RECORDED_SITES = 16, FUNCTION_NAME_SIZE = 64 };

/* One number that a site records, as GLSL in which the point is p. */
typedef struct recorded_member {
    char expression[EXPRESSION_SIZE];
    char triple[EXPRESSION_SIZE]; /* it and the next two as a vec3, if they are one; else "" */
    bool is_float;
} recorded_member;

typedef struct recorded_site {
    char function[FUNCTION_NAME_SIZE];
    int number;        /* as a call_site's */
    bool may_end_loop; /* as a call's */
    size_t member_count;
    recorded_member members[FL_CALL_RESULTS];
} recorded_site;

/* Which call sites are recorded. If there are too many, those nearest to mainImage are taken. */
typedef enum site_search {
    SITES_NAMED,          /* the calls of the functions that an expression names */
    SITES_IN_LOOPS,       /* those that stand in a loop */
    SITES_BEHIND_HELPERS, /* those in a function that runs within a loop */
} site_search;

typedef struct recording {
    site_search search;
    const char *named; /* the expression, for SITES_NAMED */

    /* record_sites fills in the rest. */
    recorded_site sites[MAX_RECORDED_SITES];
    size_t site_count;
    /* The function that has one of the usual names of an estimator, or "". */
    char usual_estimator[FUNCTION_NAME_SIZE];
    bool calls_usual_estimator; /* mainImage does, directly or not */
} recording;

/* Adds the edits that wrap each site which `r` asks for, and describes those sites in `r`. `root`
 * is the function that calls mainImage. */
bool record_sites(const call_graph *graph, size_t root, recording *r, edits *changes,
                  floret_error *err);

#endif

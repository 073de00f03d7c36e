/* Measuring how far an estimator overshoots. A coarse grid of a frame's rays is marched in several
 * ways, and the depths at which they stop are compared. */
#ifndef FLORET_FIELD_SURVEY_H
#define FLORET_FIELD_SURVEY_H

#include "field/probe.h"

enum { SURVEY_RAYS = FL_SURVEY_SIDE * FL_SURVEY_SIDE };

typedef struct survey {
    cache_key key; /* from survey_key */
    /* These three are shares of the rays, from 0 to 1. */
    double overshot;           /* that step through a surface which a careful march finds */
    double lost_to_cones;      /* that swap hit and miss if they start from their block's cone */
    double lost_to_relaxation; /* that do so if they also take over-relaxed steps */
    double safe_step_scale;    /* a trace.step_scale at which hardly any overshoot, or zero */
    /* The formula's answer at a point depends on the points that it was asked about before. */
    bool is_stateful;
} survey;

/* Surveys the view, unless `result` already is its survey. This waits for the GPU, and needs it
 * idle. */
bool survey_field(pass_runner *runner, const field_view *view, survey *result, floret_error *err);

/* The rest are the steps of survey_field, for a caller that cannot wait. It adds the pass to a list
 * from begin_field_passes, records it for SURVEY_RAYS items in FL_SURVEY_TRIALS rows, and reads
 * survey_resource back. */

/* Returns a hash of all that a survey of this view depends on. */
cache_key survey_key(const field_view *view);

void add_survey_pass(pass_list *list);

/* Describes the buffer to which the pass writes each ray's depth in each trial. */
resource survey_resource(void);

/* Returns the survey that follows from the contents of that buffer. */
survey survey_from_depths(const void *depths, const struct fl_uniforms *uniforms, cache_key key);

#endif

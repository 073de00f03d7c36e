#include "frame_warnings.h"

#include <stdio.h>
#include <string.h>

/* Returns NULL if the kind is new and there is no room for it. */
static warning_kind *find_kind(frame_warnings *warnings, const char *message)
{
    warning_key key = warning_key_of(message);
    for (size_t i = 0; i < warnings->kind_count; i++)
        if (strcmp(warnings->kinds[i].key.text, key.text) == 0) return &warnings->kinds[i];
    if (warnings->kind_count == MAX_WARNING_KINDS) return NULL;
    warning_kind *kind = &warnings->kinds[warnings->kind_count++];
    kind->key = key;
    snprintf(kind->first_message, sizeof kind->first_message, "%s", message);
    return kind;
}

static void add_frame(warning_kind *kind, long frame, long stride)
{
    if (kind->frame_count > 0 && kind->latest_frame == frame) return;
    kind->frame_count++;
    kind->latest_frame = frame;
    size_t count = kind->range_count;
    if (count > 0 && kind->ranges[count - 1].last + stride == frame) {
        kind->ranges[count - 1].last = frame;
    } else if (count < MAX_FRAME_RANGES) {
        kind->ranges[count].first = frame;
        kind->ranges[count].last = frame;
        kind->range_count++;
    }
}

void frame_warnings_add(void *user, const char *message)
{
    frame_warnings *warnings = user;
    if (warnings->is_muted) return;
    if (!warnings->is_in_frame) {
        print_warning(NULL, message);
        return;
    }
    warning_kind *kind = find_kind(warnings, message);
    if (!kind || kind->frame_count == 0)
        print_warning_line("frame %ld (time %g s): %s", warnings->frame, warnings->time, message);
    if (kind) add_frame(kind, warnings->frame, warnings->stride);
}

static void print_frames_of(const warning_kind *kind, bool is_shard)
{
    char list[MAX_FRAME_RANGES * 24 + 32]; /* a range takes up to 19 characters */
    char *end = list;
    long last_listed = 0;
    for (size_t i = 0; i < kind->range_count; i++) {
        last_listed = kind->ranges[i].last;
        end += sprintf(end, "%s%ld", i > 0 ? ", " : "", kind->ranges[i].first);
        if (last_listed != kind->ranges[i].first) end += sprintf(end, "-%ld", last_listed);
    }
    if (last_listed != kind->latest_frame) sprintf(end, " and more up to %ld", kind->latest_frame);
    print_warning_line("in %ld frames%s (%s): %s", kind->frame_count,
                       is_shard ? " of this shard" : "", list, kind->first_message);
}

void frame_warnings_print_summary(const frame_warnings *warnings)
{
    for (size_t i = 0; i < warnings->kind_count; i++)
        if (warnings->kinds[i].frame_count > 1)
            print_frames_of(&warnings->kinds[i], warnings->stride > 1);
}

void name_frame_in_error(long frame, double time, floret_error *err)
{
    if (err->status == FLORET_CANCELLED) return;
    floret_error cause = *err;
    snprintf(err->message, sizeof err->message, "frame %ld (time %g s): %.1950s", frame, time,
             cause.message);
}

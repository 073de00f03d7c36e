/* A pass is one shader, with a declaration of what it reads, what it writes, and how far beyond a
 * pixel it looks. A frame is a list of passes; see frame_passes.h.
 *
 * Everything else follows from the declarations: the numbers of the bindings, the sizes of the
 * buffers, the barriers between passes, the aprons that keep tiles exact, the timestamps and the
 * debug labels. */
#ifndef FLORET_PASSES_PASS_H
#define FLORET_PASSES_PASS_H

#include "gpu/commands.h"
#include "passes/config.h"
#include "platform/cache.h"
#include "schema/interface.h"
#include "schema/switches.h"

/* A buffer or a texture, known by its name. Passes that give the same name share it. A buffer's
 * size is the sum of the four terms below, for the greatest declaration of that name. */
typedef struct resource {
    const char *name;
    gpu_buffer_kind kind; /* of a buffer */
    gpu_format format;    /* of an attachment */
    size_t bytes;
    size_t bytes_per_pixel;      /* of the band; shaders index it by fl_band_index */
    size_t bytes_per_tile_pixel; /* scratch that lasts for one tile */
    size_t bytes_per_block;      /* of a tile, for each sample whose cones are marched together */
} resource;

typedef struct pass_binding {
    const char *name; /* the shader is given FL_BINDING_<name> and FL_ACCESS_<name> */
    gpu_binding_use use;
    resource resource;
} pass_binding;

/* What a pass runs over. */
typedef enum pass_domain {
    PASS_PER_PIXEL,  /* every pixel of a tile, once */
    PASS_PER_SAMPLE, /* every pixel of a tile, for each of its samples */
    PASS_ON_DEMAND,  /* compiled with the list, but recorded by a function of its own */
} pass_domain;

struct pass_context;

typedef struct pass {
    const char *name;   /* in reports, debug labels and messages */
    const char *shader; /* under shaders/ */
    pass_domain domain;
    pass_binding bindings[GPU_MAX_BINDINGS]; /* up to the first without a name */
    /* The colour attachment of a fragment shader. It has a texel for each pixel of a tile or, with
     * bytes_per_block, for each block. A later pass may sample it. */
    resource attachment;
    /* How many pixels it reads on each side of the one that it writes. Earlier passes then run over
     * that much more than the band, so that no pixel depends on where the image was cut. */
    uint32_t apron;
    /* If it works on whole squares of pixels that are aligned to the full image, this is their
     * side, and otherwise zero. Its stage then covers whole squares, and cuts its tiles between
     * them. Only passes of the first stage may set this. */
    uint32_t alignment;
    /* The CONCERN_ bits of the switches that it is compiled with. A change of any other switch
     * needs no new pipeline. With CONCERN_MARCHING, the scene's formula is compiled in. */
    uint32_t concerns;
    uint32_t constants[GPU_MAX_CONSTANTS]; /* specialisation constants, by their FL_ID */
    /* Records its commands. With NULL, a thread runs for each pixel of the tile, in workgroups of
     * FL_PIXEL_GROUP_SIDE squared. */
    void (*record)(const struct pass_context *context);
    /* Whether it is left out of the render's report, and its time goes to a neighbour. */
    bool is_unreported;
    const floret_shader *schedule; /* the user's, if `shader` runs one; else NULL. Borrowed. */

    /* These three are for PASS_PER_SAMPLE. */
    uint32_t first_sample, end_sample; /* the end is not included */
    uint32_t max_log2_samples;         /* one dispatch can take 1 << this samples of each pixel */

    switch_set switches;    /* from pass_list_add; the caller may then change them */
    gpu_pipeline *pipeline; /* borrowed from a pipeline_pool; NULL until the pool sets it */
} pass;

/* The formula as it is compiled in. */
typedef struct formula_variant {
    formula *formula; /* borrowed from the scene */
    cache_key key;    /* a hash of its GLSL */
    size_t fractal_count;
    size_t parameter_count; /* as parameters.h counts them */
    /* With the shortcut `constants`, a parameter that no keyframe changes is compiled as its
     * value. */
    bool is_constant[FL_MAX_TABLE_PARAMETERS];
    int4 values[FL_MAX_TABLE_PARAMETERS][FL_ROWS_PER_PARAMETER]; /* zero where it is not constant */
} formula_variant;

enum { MAX_PASSES = 24 };

/* A list owns nothing, and may be copied. */
typedef struct pass_list {
    render_config config;
    const gpu_info *gpu;
    formula_variant formula;
    switch_set switches;         /* that the scene and the config ask for */
    switch_set general_switches; /* the same, with the common features all on */
    /* The linear image as the passes so far leave it: the mean radiance of a pixel's samples in
     * rgb, and the share of them that hit in a. A filter reads this, and replaces it with its
     * output. */
    resource radiance;
    pass passes[MAX_PASSES];
    uint32_t count;
} pass_list;

/* Starts an empty list. */
void pass_list_begin(pass_list *list, const gpu_info *gpu, const render_config *config,
                     const floret_scene *scene);

/* Appends a copy of the pass, and returns the copy. */
pass *pass_list_add(pass_list *list, const pass *declared);

/* Returns the first pass of that name, or NULL. */
const pass *pass_list_find(const pass_list *list, const char *name);

uint32_t pass_binding_count(const pass *p);
/* Whether any of the pass's bindings has this resource. */
bool pass_uses(const pass *p, resource r);
/* Adds a binding, or replaces the one of the same name. */
void pass_bind(pass *p, pass_binding binding);
/* Removes a binding, which must be there. The last binding takes its place. */
void pass_unbind(pass *p, const char *name);

/* What a pass's `record` is given. */
typedef struct pass_context {
    gpu_commands *commands;
    const pass *pass;
    const render_config *config;
    gpu_call call;         /* the pass's pipeline and bindings, with no push constants yet */
    gpu_image *attachment; /* the pass's, or NULL */
    floret_rect tile;      /* in pixels of the full image */
    struct fl_tile_constants push; /* the tile and its samples, as the shaders take them */
    /* How many samples, from push.first_sample on, get their cones in this dispatch. It is zero if
     * an earlier dispatch has marched them. */
    uint32_t cone_samples;
    /* These are the first samples that the pass takes of this tile. */
    bool starts_tile;
    /* These are the tile's last samples in this submission. */
    bool ends_submission;
} pass_context;

/* Records the pass with these push constants. `size` counts workgroups or, for a fragment shader,
 * pixels. */
void pass_dispatch(const pass_context *context, const void *push, size_t push_bytes,
                   floret_extent size, uint32_t depth);

/* Records a thread for each pixel of the tile. This is the default for a pass with no `record`. */
void pass_record_per_pixel(const pass_context *context);

/* Returns the buffer at one of the pass's bindings. */
gpu_buffer *pass_buffer(const pass_context *context, const char *binding);

#endif

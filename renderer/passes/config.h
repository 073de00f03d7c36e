/* How a frame is to be rendered: the user's settings checked against a device, with every default
 * chosen, and what the caller wants back. The list of passes follows from this and the scene. */
#ifndef FLORET_PASSES_CONFIG_H
#define FLORET_PASSES_CONFIG_H

#include "gpu/device.h"
#include "scene/scene.h"
#include "schema/layers.h"
#include "schema/paths.h"

/* Where the wide part of bloom comes from. That part reaches further than any apron. */
typedef enum bloom_mode {
    BLOOM_OFF,
    BLOOM_FROM_PROXY,     /* a small image of the whole frame, which is rendered first */
    BLOOM_PROXY,          /* this frame is that proxy, and has no bloom of its own */
    BLOOM_OF_WHOLE_IMAGE, /* the frame itself, since the GPU holds all of it */
} bloom_mode;

typedef struct render_config {
    /* ---- Filled in by config_from_settings ---- */
    floret_settings settings;
    /* The path that runs. For `auto`, config_suit_scene chooses it. */
    const path_info *path;
    /* `auto` may take the persistent path. A caller clears this for a formula that keeps values
     * between calls, since a thread of that path passes from one pixel's ray to another's. */
    bool favours_persistent;
    bool has_ballots;        /* subgroup ballots, in the path's shader stage */
    floret_extent workgroup; /* the trace pass's threads, on a built-in compute path; else zero */
    floret_extent own_cones; /* the blocks that a workgroup of `lds` can touch; else zero */

    /* ---- Filled in by config_suit_scene ---- */
    uint32_t samples;       /* per pixel */
    aa_mode aa;             /* never AA_AUTO */
    uint32_t pilot_samples; /* with AA_ADAPTIVE, the samples that every pixel gets; else zero */
    denoiser denoise;
    bloom_mode bloom;
    bool stops_at_noise; /* blocks take no more samples once they are within film.noise */

    /* ---- Set by the caller; all start at zero ---- */
    uint32_t layers;      /* FLORET_LAYER_BITs to produce besides the picture */
    bool is_counting;     /* use the shader variant that counts evaluations and lanes */
    bool keeps_points;    /* when counting, keep a sample of the points for the peak rate pass */
    bool counts_branches; /* when counting, give each of the formula's branches its own counts */
    bool is_dumped;       /* the SPIR-V carries its source, and the driver keeps its assembly */
    bool with_statistics; /* ask the driver for each pipeline's registers and memory */
    /* Compile every feature in, and no parameter as a constant. The shaders are slower, but they
     * then serve any values of the scene's numeric keys. */
    bool is_general;
    /* The picture is shown while its samples add up, and can be developed again without them. */
    bool is_progressive;
    bool holds_whole_image; /* in GPU memory, rather than one band of rows at a time */
} render_config;

/* Starts a config from the user's settings: fills in their defaults, and refuses what the device
 * cannot do. `asked` may be NULL. `tuned` holds what `floret tune` chose, or zeros. */
bool config_from_settings(const gpu_info *gpu, const floret_settings *asked,
                          const floret_settings *tuned, render_config *config, floret_error *err);

/* Fills in the members that depend on the scene. If the path cannot do the kind of anti-aliasing
 * that the scene asks for, this keeps AA_ACCUMULATE, which gives the same picture, and returns
 * false. */
bool config_suit_scene(render_config *config, const floret_scene *scene);

/* Adds what the job asks for besides the picture, and refuses what the config cannot give. */
bool config_suit_job(render_config *config, const gpu_info *gpu, const floret_job *job,
                     floret_error *err);

/* Changes the image's size, and makes the region all of the image. */
void config_resize(render_config *config, floret_extent size);

static inline floret_extent config_size(const render_config *config)
{
    return (floret_extent){config->settings.width, config->settings.height};
}

/* Returns the number of samples before adaptive anti-aliasing leaves any pixel out. */
static inline uint32_t config_dense_samples(const render_config *config)
{
    return config->aa == AA_ADAPTIVE ? config->pilot_samples : config->samples;
}

/* Whether one dispatch may take several samples of each pixel. */
static inline bool config_groups_samples(const render_config *config)
{
    return config->aa != AA_ACCUMULATE || config->path->is_persistent;
}

static inline bool config_shares_shadows(const render_config *config)
{
    return config->settings.shortcuts & FLORET_SHORTCUT_SHARED_SHADOWS;
}

/* The cone pass also traces the shared shadows, so even a path that ignores cones may need it. */
static inline bool config_has_cone_pass(const render_config *config)
{
    return config->path->reads_cones || config_shares_shadows(config);
}

static inline bool config_uses_blocks(const render_config *config)
{
    return config_has_cone_pass(config) || config->path->marches_own_cones ||
           config->settings.schedule;
}

static inline bool config_uses_doubles(const render_config *config)
{
    return config->settings.precision == FLORET_PRECISION_DOUBLE;
}

/* Returns the next number of samples above `samples` at which blocks are tested for noise. If there
 * is no further test, it returns config->samples. */
uint32_t config_next_noise_test(const render_config *config, uint32_t samples);

/* Whether blocks are tested for noise once they have this many samples. `samples` must be at least
 * one. */
static inline bool config_tests_noise_at(const render_config *config, uint32_t samples)
{
    return config->stops_at_noise && config_next_noise_test(config, samples - 1) == samples;
}

/* Whether tracing sums a denoiser's guides beside the radiance; see struct fl_pixel_sums. */
static inline bool config_sums_guides(const render_config *config)
{
    return config->denoise == DENOISE_FILTER || config->stops_at_noise ||
           (config->layers & guide_layers());
}

static inline bool config_sums_emission(const render_config *config)
{
    return config->layers & FLORET_LAYER_BIT(FLORET_LAYER_EMISSION);
}

/* Returns the FLORET_LAYER_BITs of the layers that the GPU holds. The picture is always among them,
 * and both kinds of adaptive sampling mark their pixels in the layer of sample counts. */
static inline uint32_t config_held_layers(const render_config *config)
{
    uint32_t layers = config->layers | FLORET_LAYER_BIT(FLORET_LAYER_PICTURE);
    bool marks_pixels = config->aa == AA_ADAPTIVE || config->stops_at_noise;
    return marks_pixels ? layers | FLORET_LAYER_BIT(FLORET_LAYER_SAMPLES) : layers;
}

#endif

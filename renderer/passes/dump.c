#include "passes/dump.h"

#include "passes/prelude.h"

typedef struct file_stem {
    char text[64];
} file_stem;

/* The pass's name with hyphens for spaces. A second pass of the same name gets "-2", and so on. */
static file_stem stem_of(const pass_list *list, const pass *p)
{
    unsigned number = 1;
    for (const pass *earlier = list->passes; earlier < p; earlier++)
        number += strcmp(earlier->name, p->name) == 0;
    file_stem stem;
    snprintf(stem.text, sizeof stem.text, number > 1 ? "%s-%u" : "%s", p->name, number);
    for (char *space = stem.text; (space = strchr(space, ' '));)
        *space = '-';
    return stem;
}

static bool deliver(const floret_job *job, file_stem stem, const char *ending, const void *bytes,
                    size_t length, floret_error *err)
{
    char name[sizeof stem.text + 16];
    snprintf(name, sizeof name, "%s%s", stem.text, ending);
    return job->on_shader(job->user, name, bytes, length, err);
}

static bool dump_pass(const pass_list *list, const pass *p, const floret_job *job,
                      floret_error *err)
{
    file_stem stem = stem_of(list, p);
    /* glslang takes the stage from an ending of this form. */
    const char *glsl_ending = shader_is_fragment(p->shader) ? ".frag.glsl" : ".comp.glsl";
    text glsl = {0}, assembly = {0};
    spirv code = {0};
    gpu_pipeline_assembly(p->pipeline, &assembly);
    bool ok = !assembly.failed || OUT_OF_MEMORY(err);
    if (ok) ok = pass_expand(list, p, &glsl, err);
    if (ok) ok = pass_compile(list, p, &code, err);
    if (ok) ok = deliver(job, stem, glsl_ending, glsl.data, glsl.length, err);
    if (ok) ok = deliver(job, stem, ".spv", code.words, code.word_count * sizeof *code.words, err);
    if (ok && assembly.length) ok = deliver(job, stem, ".txt", assembly.data, assembly.length, err);
    text_free(&glsl);
    text_free(&assembly);
    spirv_free(&code);
    return ok;
}

bool dump_passes(const pass_list *list, const floret_job *job, floret_error *err)
{
    for (const pass *p = list->passes; p < list->passes + list->count; p++)
        if (!dump_pass(list, p, job, err)) return false;
    return true;
}

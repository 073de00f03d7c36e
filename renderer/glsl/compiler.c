#include "glsl/compiler.h"

#include "base/assets.h"
#include "platform/cache.h"
#include "platform/os.h"

#include <shaderc/shaderc.h>
#include <stdatomic.h>
#include <stdlib.h>

/* glslang recurses once for each level of an expression, with about 500 bytes of stack. This leaves
 * a wide margin over the deepest expression that a formula may have. */
enum { COMPILER_STACK_BYTES = 64 << 20 };

/* run_shaderc asks for these versions. They are a part of the cache's key. */
enum { GLSL_VERSION = 450, VULKAN_VERSION = shaderc_env_version_vulkan_1_1 };

/* One run of the compiler. */
typedef struct compilation {
    const shader_source *shader;
    const char *glsl;
    const char *name; /* of that text, in messages */
    bool only_preprocesses;
    shaderc_compilation_result_t result; /* NULL if memory ran out */
} compilation;

static size_t count_users(const shader_source *shader)
{
    size_t count = 0;
    while (count < MAX_USER_SOURCES && shader->users[count].code)
        count++;
    return count;
}

static cache_key compilation_key(const compilation *job)
{
    const shader_source *shader = job->shader;
    cache_key key = {0};
    cache_key_add_string(&key, "Floret " FLORET_VERSION ", shaderc " SHADERC_VERSION);
    const int options[] = {GLSL_VERSION, VULKAN_VERSION, shader->with_debug_info,
                           shader->is_optimised, job->only_preprocesses};
    cache_key_add(&key, options, sizeof options);
    cache_key_add_string(&key, shader_fingerprint);
    cache_key_add_string(&key, job->glsl);
    for (size_t i = 0; i < count_users(shader); i++)
        cache_key_add_string(&key, shader->users[i].code);
    return key;
}

/* Returns the user's source that the compiler knows by this name, or NULL. */
static const user_source *user_named(const shader_source *shader, const char *name)
{
    for (const user_source *u = shader->users; u < shader->users + count_users(shader); u++) {
        const char *rest = name;
        if (skip_word(&rest, u->prefix) && strcmp(rest, SOURCE_FILE) == 0) return u;
    }
    return NULL;
}

typedef struct includer {
    const shader_source *shader;
    shaderc_include_result missing;
} includer;

static shaderc_include_result *resolve_include(void *user, const char *name, int type,
                                               const char *requester, size_t depth)
{
    (void)type, (void)depth;
    includer *context = user;
    const user_source *named = user_named(context->shader, name);
    const char *content = named ? named->code : asset_find("shaders/", name, "");
    /* A user's includes were resolved when the file was read. One that is left must not reach the
     * tracer's shaders. */
    if (user_named(context->shader, requester)) content = NULL;
    /* One allocation holds the result and then its name. */
    size_t length = strlen(name);
    shaderc_include_result *result = content ? calloc(1, sizeof *result + length + 1) : NULL;
    if (!result) return &context->missing;
    *result = (shaderc_include_result){.source_name = memcpy(result + 1, name, length + 1),
                                       .source_name_length = length,
                                       .content = content,
                                       .content_length = strlen(content)};
    return result;
}

static void release_include(void *user, shaderc_include_result *result)
{
    includer *context = user;
    if (result != &context->missing) free(result);
}

bool shader_is_fragment(const char *entry)
{
    return ends_with_ignoring_case(entry, ".frag");
}

static shaderc_shader_kind stage_of(const char *entry)
{
    if (ends_with_ignoring_case(entry, ".vert")) return shaderc_vertex_shader;
    return shader_is_fragment(entry) ? shaderc_fragment_shader : shaderc_compute_shader;
}

/* One compiler serves every thread until the process ends. When the last one is released, glslang
 * forgets GLSL's built-in functions, and parsing them again takes a tenth of a second. Returns NULL
 * if memory ran out. */
static shaderc_compiler_t shared_compiler(void)
{
    static _Atomic(shaderc_compiler_t) shared;
    if (shared) return shared;
    shaderc_compiler_t made = shaderc_compiler_initialize();
    /* If another thread has made one meanwhile, that one stays. */
    shaderc_compiler_t none = NULL;
    if (made && !atomic_compare_exchange_strong(&shared, &none, made))
        shaderc_compiler_release(made);
    return shared;
}

/* Returns options for the caller to release, or NULL if memory ran out. */
static shaderc_compile_options_t create_options(const shader_source *shader, includer *context)
{
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    if (!options) return NULL;
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, VULKAN_VERSION);
    shaderc_compile_options_set_forced_version_profile(options, GLSL_VERSION, shaderc_profile_none);
    shaderc_compile_options_set_include_callbacks(options, resolve_include, release_include,
                                                  context);
    if (shader->with_debug_info) shaderc_compile_options_set_generate_debug_info(options);
    if (shader->is_optimised)
        shaderc_compile_options_set_optimization_level(options,
                                                       shaderc_optimization_level_performance);
    return options;
}

/* Runs on a thread with a large stack, and sets the compilation's result. */
static void *run_shaderc(void *user)
{
    compilation *job = user;
    /* To shaderc, an include with an empty name has failed, and its content is the message. */
    static const char no_include[] = "write #include \"file\" on a line of its own";
    includer context = {
        .shader = job->shader,
        .missing = {.source_name = "",
                    .content = no_include,
                    .content_length = sizeof no_include - 1},
    };
    shaderc_compiler_t compiler = shared_compiler();
    shaderc_compile_options_t options = create_options(job->shader, &context);
    shaderc_shader_kind stage = stage_of(job->shader->entry);
    size_t length = strlen(job->glsl);
    if (!compiler || !options)
        job->result = NULL;
    else if (job->only_preprocesses)
        job->result = shaderc_compile_into_preprocessed_text(compiler, job->glsl, length, stage,
                                                             job->name, "main", options);
    else
        job->result = shaderc_compile_into_spv(compiler, job->glsl, length, stage, job->name,
                                               "main", options);
    shaderc_compile_options_release(options);
    return NULL;
}

static bool refuse_user_code(const shader_source *shader, const char *log, floret_error *err)
{
    const user_source *blamed = shader->users, *last = blamed + count_users(shader) - 1;
    while (blamed < last && !strstr(log, blamed->prefix))
        blamed++;
    source_refuse(blamed->lines, blamed->name, blamed->prefix, log, err);
    /* The parser says this when its own stack is full, however much memory there is. */
    if (strstr(log, "memory exhausted"))
        error_prefix(err, "statements or operators are nested beyond the compiler's limit of "
                          "10000 open parts, as in a chain of about 2000 \"else if\"");
    return false;
}

/* Appends what a compilation made to `output`, or sets the error from its log. */
static bool take_result(const compilation *job, text *output, floret_error *err)
{
    shaderc_compilation_result_t result = job->result;
    if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
        const char *log = shaderc_result_get_error_message(result);
        if (count_users(job->shader) > 0) return refuse_user_code(job->shader, log, err);
        return FAIL(err, "cannot compile %s: %s", job->shader->entry, log);
    }
    text_append(output, shaderc_result_get_bytes(result), shaderc_result_get_length(result));
    return !output->failed || OUT_OF_MEMORY(err);
}

/* Fills `output` with SPIR-V's bytes, or with preprocessed text. */
static bool run_compiler(compilation job, text *output, floret_error *err)
{
    cache_key key = compilation_key(&job);
    if (cache_load(key, output)) {
        text_append(output, "", 0); /* text from the cache has no terminating zero */
        return !output->failed || OUT_OF_MEMORY(err);
    }
    os_thread *thread = os_thread_start_with_stack(COMPILER_STACK_BYTES, run_shaderc, &job);
    if (!thread) return FAIL(err, "cannot start a thread for the shader compiler");
    os_thread_join(&thread);
    if (!job.result) return OUT_OF_MEMORY(err);
    bool ok = take_result(&job, output, err);
    shaderc_result_release(job.result);
    if (ok) cache_store(key, output->data, output->length);
    return ok;
}

/* Joins the prelude, an #include of the entry file and the epilogue, and runs the compiler on
 * that. */
static bool assemble_and_run(const shader_source *shader, bool only_preprocesses, text *output,
                             floret_error *err)
{
    text parts = {0};
    text_printf(&parts, "#version %d\n%s\n#include \"%s\"\n%s", GLSL_VERSION,
                shader->prelude ? shader->prelude : "", shader->entry,
                shader->epilogue ? shader->epilogue : "");
    char *glsl = text_take(&parts, err);
    if (!glsl) return false;
    compilation job = {
        .shader = shader, .glsl = glsl, .name = "prelude", .only_preprocesses = only_preprocesses};
    bool ok = run_compiler(job, output, err);
    free(glsl);
    return ok;
}

bool shader_preprocess(const source *lines, const char *name, text *result, floret_error *err)
{
    user_source user = {
        .prefix = SOURCE_RENAMED, .code = text_string(&lines->text), .name = name, .lines = lines};
    compilation job = {.shader = &(shader_source){.entry = "", .users = {user}},
                       .glsl = user.code,
                       .name = SOURCE_RENAMED SOURCE_FILE,
                       .only_preprocesses = true};
    return run_compiler(job, result, err);
}

bool shader_expand(const shader_source *shader, text *result, floret_error *err)
{
    return assemble_and_run(shader, true, result, err);
}

bool shader_compile(const shader_source *shader, spirv *code, floret_error *err)
{
    text bytes = {0};
    *code = (spirv){0};
    if (assemble_and_run(shader, false, &bytes, err)) code->words = allocate(1, bytes.length, err);
    if (code->words) {
        memcpy(code->words, text_string(&bytes), bytes.length);
        code->word_count = bytes.length / sizeof *code->words;
    }
    text_free(&bytes);
    return code->words != NULL;
}

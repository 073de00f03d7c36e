#include "glsl/compiler.h"

#include "base/assets.h"
#include "platform/cache.h"
#include "platform/os.h"

#include <shaderc/shaderc.h>
#include <stdlib.h>

/* glslang recurses once for each level of an expression, with about 500 bytes of stack. This leaves
 * a wide margin over the deepest expression that a formula may have. */
enum { COMPILER_STACK_BYTES = 64 << 20 };

/* What the options below ask for. It is a part of the cache's key. */
enum { GLSL_VERSION = 450, VULKAN_VERSION = shaderc_env_version_vulkan_1_1 };

static cache_key shader_key(const shader_source *shader)
{
    cache_key key = {0};
    cache_key_add_string(&key, "Floret " FLORET_VERSION ", shaderc " SHADERC_VERSION);
    const int options[] = {GLSL_VERSION, VULKAN_VERSION};
    cache_key_add(&key, options, sizeof options);
    cache_key_add_string(&key, shader_fingerprint);
    cache_key_add_string(&key, shader->entry);
    cache_key_add_string(&key, shader->prelude ? shader->prelude : "");
    cache_key_add_string(&key, shader->epilogue ? shader->epilogue : "");
    cache_key_add_string(&key, shader->user_code ? shader->user_code : "");
    return key;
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
    const char *content = NULL;
    if (strcmp(name, SOURCE_NAME) == 0 && strcmp(requester, SOURCE_NAME) != 0)
        content = context->shader->user_code;
    else if (strcmp(requester, SOURCE_NAME) != 0)
        content = asset_find("shaders/", name, "");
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

static char *join_parts(const shader_source *shader, floret_error *err)
{
    text glsl = {0};
    text_printf(&glsl, "%s\n#include \"%s\"\n%s", shader->prelude ? shader->prelude : "",
                shader->entry, shader->epilogue ? shader->epilogue : "");
    return text_take(&glsl, err);
}

typedef struct compilation {
    const shader_source *shader;
    const char *glsl;
    shaderc_compilation_result_t result; /* NULL if memory ran out */
} compilation;

static void *run_shaderc(void *user)
{
    compilation *job = user;
    const shader_source *shader = job->shader;
    const char *glsl = job->glsl;
    static const char no_include[] = "write #include \"file\" on a line of its own";
    includer context = {shader, {"", 0, no_include, sizeof no_include - 1, NULL}};
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compilation_result_t result = NULL;
    if (compiler && options) {
        shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, VULKAN_VERSION);
        shaderc_compile_options_set_forced_version_profile(options, GLSL_VERSION,
                                                           shaderc_profile_none);
        shaderc_compile_options_set_include_callbacks(options, resolve_include, release_include,
                                                      &context);
        /* SPIR-V is left unoptimised: every driver does that work again anyway. */
        result = shader->entry[0]
                     ? shaderc_compile_into_spv(compiler, glsl, strlen(glsl),
                                                stage_of(shader->entry), "prelude", "main", options)
                     : shaderc_compile_into_preprocessed_text(compiler, glsl, strlen(glsl),
                                                              shaderc_compute_shader, SOURCE_NAME,
                                                              "main", options);
    }
    shaderc_compile_options_release(options);
    shaderc_compiler_release(compiler);
    job->result = result;
    return NULL;
}

static bool refuse_user_code(const shader_source *shader, const char *log, floret_error *err)
{
    source_refuse(shader->user_lines, shader->user_name, log, err);
    /* The parser says this when its own stack is full, however much memory there is. */
    if (strstr(log, "memory exhausted"))
        error_prefix(err, "statements or operators are nested beyond the compiler's limit of "
                          "10000 open parts, as in a chain of about 2000 \"else if\"");
    return false;
}

/* Fills `output` with SPIR-V's bytes or, if the entry is empty, with the user's code preprocessed.
 */
static bool run_compiler(const shader_source *shader, text *output, floret_error *err)
{
    cache_key key = shader_key(shader);
    if (cache_load(key, output)) return true;
    char *glsl = shader->entry[0] ? join_parts(shader, err) : duplicate(shader->user_code, err);
    compilation job = {.shader = shader, .glsl = glsl};
    os_thread *thread =
        glsl ? os_thread_start_with_stack(COMPILER_STACK_BYTES, run_shaderc, &job) : NULL;
    if (glsl && !thread) {
        free(glsl);
        return FAIL(err, "cannot start a thread for the shader compiler");
    }
    os_thread_join(&thread);
    shaderc_compilation_result_t result = job.result;
    bool ok = result || OUT_OF_MEMORY(err);
    if (ok && shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
        const char *log = shaderc_result_get_error_message(result);
        ok = shader->user_code ? refuse_user_code(shader, log, err)
                               : FAIL(err, "cannot compile %s: %s", shader->entry, log);
    }
    if (ok)
        text_append(output, shaderc_result_get_bytes(result), shaderc_result_get_length(result));
    shaderc_result_release(result);
    free(glsl);
    if (!ok || (output->failed && !OUT_OF_MEMORY(err))) return false;
    cache_store(key, output->data, output->length);
    return true;
}

bool shader_preprocess(const source *lines, const char *name, text *result, floret_error *err)
{
    shader_source shader = {.entry = "",
                            .user_code = text_string(&lines->text),
                            .user_name = name,
                            .user_lines = lines};
    return run_compiler(&shader, result, err);
}

bool shader_compile(const shader_source *shader, spirv *code, floret_error *err)
{
    text bytes = {0};
    *code = (spirv){0};
    if (run_compiler(shader, &bytes, err)) code->words = allocate(1, bytes.length, err);
    if (code->words) {
        memcpy(code->words, bytes.data, bytes.length);
        code->word_count = bytes.length / sizeof *code->words;
    }
    text_free(&bytes);
    return code->words != NULL;
}

void spirv_free(spirv *code)
{
    free(code->words);
    *code = (spirv){0};
}

bool spirv_needs_doubles(const spirv *code)
{
    /* From the SPIR-V specification. A module's capabilities come straight after its header, in
     * instructions of two words. An instruction's first word holds its length and its opcode. */
    enum { HEADER_WORDS = 5, OP_CAPABILITY = 2 << 16 | 17, FLOAT64 = 10 };
    for (size_t i = HEADER_WORDS; i + 1 < code->word_count && code->words[i] == OP_CAPABILITY;
         i += 2)
        if (code->words[i + 1] == FLOAT64) return true;
    return false;
}

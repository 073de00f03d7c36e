#include "gpu/compiler.h"

#include "base/assets.h"

#include <shaderc/shaderc.h>
#include <stdlib.h>

/* The user's file name never enters the GLSL, where it would need escaping. */
#define USER_FILE "fl_user_file"

cache_key shader_key(const shader_source *source)
{
    cache_key key = {0};
    cache_key_add_string(&key, "Floret " FLORET_VERSION ", shaderc " SHADERC_VERSION);
    cache_key_add_string(&key, shader_fingerprint);
    cache_key_add_string(&key, source->entry);
    cache_key_add_string(&key, source->prelude ? source->prelude : "");
    cache_key_add_string(&key, source->user_code ? source->user_code : "");
    return key;
}

typedef struct includer {
    const shader_source *source;
    shaderc_include_result missing;
} includer;

static shaderc_include_result *resolve_include(void *user, const char *name, int type,
                                               const char *requester, size_t depth)
{
    (void)type, (void)depth;
    includer *context = user;
    const char *content = NULL;
    if (strcmp(name, USER_FILE) == 0 && strcmp(requester, USER_FILE) != 0)
        content = context->source->user_code;
    else if (strcmp(requester, USER_FILE) != 0)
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

static bool refuse_source(const shader_source *source, const char *log, floret_error *err)
{
    if (!source->user_code) return FAIL(err, "cannot compile %s: %s", source->entry, log);
    text message = {0};
    for (const char *at; (at = strstr(log, USER_FILE)); log = at + strlen(USER_FILE))
        text_printf(&message, "%.*s%s", (int)(at - log), log, source->user_name);
    bool in_user_code = message.length > 0;
    text_append(&message, log, strlen(log) - ends_with_ignoring_case(log, "\n"));
    error_set(err, FLORET_BAD_INPUT, "%s does not compile%s:\n%s", source->user_name,
              in_user_code ? "" : "; it needs \"float de(vec3 p)\", closed braces and no main()",
              text_string(&message));
    text_free(&message);
    return false;
}

static shaderc_shader_kind stage_of(const char *entry)
{
    if (ends_with_ignoring_case(entry, ".vert")) return shaderc_vertex_shader;
    return ends_with_ignoring_case(entry, ".frag") ? shaderc_fragment_shader
                                                   : shaderc_compute_shader;
}

static char *join_parts(const shader_source *source, floret_error *err)
{
    text glsl = {0};
    text_printf(&glsl, "#version 450\n%s\n#include \"%s\"\n",
                source->prelude ? source->prelude : "", source->entry);
    if (source->user_code)
        text_printf(&glsl, "#include \"lib/formula_prologue.glsl\"\n#include \"" USER_FILE "\"\n"
                           "#include \"lib/formula_adapter.glsl\"\n");
    return text_take(&glsl, err);
}

/* SPIR-V is left unoptimised: every driver does that work again anyway. */
static bool run_compiler(const shader_source *source, text *spirv, floret_error *err)
{
    static const char no_include[] = "a formula must be one file";
    includer context = {source, {"", 0, no_include, sizeof no_include - 1, NULL}};
    char *glsl = join_parts(source, err);
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compilation_result_t result = NULL;
    if (glsl && compiler && options) {
        shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                               shaderc_env_version_vulkan_1_1);
        shaderc_compile_options_set_include_callbacks(options, resolve_include, release_include,
                                                      &context);
        result = shaderc_compile_into_spv(compiler, glsl, strlen(glsl), stage_of(source->entry),
                                          "prelude", "main", options);
    }
    bool ok = result || OUT_OF_MEMORY(err);
    if (ok && shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success)
        ok = refuse_source(source, shaderc_result_get_error_message(result), err);
    if (ok) text_append(spirv, shaderc_result_get_bytes(result), shaderc_result_get_length(result));
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
    shaderc_compiler_release(compiler);
    free(glsl);
    return ok && (!spirv->failed || OUT_OF_MEMORY(err));
}

bool shader_compile(const shader_source *source, text *spirv, floret_error *err)
{
    cache_key key = shader_key(source);
    if (cache_load(key, spirv)) return true;
    if (!run_compiler(source, spirv, err)) return false;
    cache_store(key, spirv->data, spirv->length);
    return true;
}

# Writes OUTPUT, the C file behind renderer/base/assets.h, from the shaders and scenes under ROOT.
file(GLOB_RECURSE paths RELATIVE "${ROOT}" "${ROOT}/shaders/*" "${ROOT}/scenes/*")
list(FILTER paths INCLUDE REGEX "\\.(glsl|comp|frag|vert|json)$")

set(index 0)
foreach(path IN LISTS paths)
    file(READ "${ROOT}/${path}" hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND texts "static const unsigned char text_${index}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${path}\", (const char *)text_${index}},\n")
    math(EXPR index "${index} + 1")
    if(path MATCHES "^shaders/formulas/(.*)\\.glsl$")
        string(APPEND formulas "\"${CMAKE_MATCH_1}\", ")
    elseif(path MATCHES "^shaders/steps/(.*)\\.glsl$")
        string(APPEND steps "\"${CMAKE_MATCH_1}\", ")
    elseif(path MATCHES "^shaders/")
        string(SHA256 fingerprint "${fingerprint}${path}${hex}")
    elseif(path MATCHES "^scenes/([^/]*)\\.json$")
        string(APPEND gallery "\"${CMAKE_MATCH_1}\", ")
    elseif(path MATCHES "^scenes/(.*)\\.json$")
        string(APPEND other_scenes "\"${CMAKE_MATCH_1}\", ")
    endif()
endforeach()

file(WRITE "${OUTPUT}" "#include \"base/assets.h\"
${texts}
const asset assets[] = {
${rows}    {0, 0}};
const char *const builtin_scene_names[] = {${gallery}${other_scenes}0};
const char *const builtin_formula_names[] = {${formulas}0};
const char *const builtin_step_names[] = {${steps}0};
const char shader_fingerprint[] = \"${fingerprint}\";
")

// The tables, and the functions of core/uniforms.glsl that may read them. A scene that needs none
// finds its one material and its parameters in the uniform block.
#ifndef FL_PASSES_RESOURCES_TABLES_GLSL
#define FL_PASSES_RESOURCES_TABLES_GLSL

#include "passes/resources/uniforms.glsl"

#ifdef FL_BINDING_TABLES
layout(binding = FL_BINDING_TABLES, std140) restrict FL_ACCESS_TABLES buffer fl_table_buffer {
    fl_tables fl_table;
};
#endif

fl_material_uniforms fl_material_settings(int material)
{
#if FL_HAS_MATERIALS
    return fl_table.materials[material];
#else
    return FL_UNIFORMS.material;
#endif
}

vec4 fl_gradient_stop(int material, int index)
{
#if FL_HAS_MATERIALS
    return fl_table.stops[FL_MAX_STOPS * material + index];
#else
    return vec4(0.0);
#endif
}

fl_listed_light fl_listed_light_at(int index)
{
#if FL_HAS_LISTED_LIGHTS
    return fl_table.lights[index];
#else
    fl_listed_light none;
    return none;
#endif
}

int fl_cluster_count()
{
#if FL_HAS_LIGHT_CLUSTERS
    return fl_table.cluster_count;
#else
    return 0;
#endif
}

fl_light_cluster fl_cluster(int index)
{
#if FL_HAS_LIGHT_CLUSTERS
    return fl_table.clusters[index];
#else
    fl_light_cluster none;
    return none;
#endif
}

ivec4 fl_parameter_row(int parameter, int row)
{
#if FL_HAS_OBJECTS
    return fl_table.parameters[FL_ROWS_PER_PARAMETER * parameter + row];
#else
    return FL_UNIFORMS.parameters[FL_ROWS_PER_PARAMETER * parameter + row];
#endif
}

#endif

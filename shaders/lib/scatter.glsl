// The directions in which light leaves a surface, and how likely each is.

const float fl_narrowest_lobe = 1e-3;

// As likely as its cosine with the normal.
vec3 fl_scatter_matt(vec3 normal, vec2 random)
{
    return normalize(normal * 1.0001 + fl_direction_in_cone(normal, 2.0, random));
}

vec3 fl_stretch(vec3 v, vec3 normal, float across)
{
    return normalize(mix(normal * dot(v, normal), v, across));
}

// Mirrors the view in one of GGX's visible facets (Dupuy and Benyoub 2023). A ray that would enter
// the surface is turned back out of it, so the coat loses no light however rough it is.
vec3 fl_scatter_glossy(vec3 normal, vec3 to_eye, float width, vec2 random)
{
    width = max(width, fl_narrowest_lobe);
    vec3 view = fl_stretch(to_eye, normal, width);
    vec3 facet = view + fl_direction_in_cone(normal, 1.0 + dot(view, normal), random);
    vec3 leaving = reflect(-to_eye, fl_stretch(facet, normal, width));
    return leaving - 2.0 * min(dot(leaving, normal), 0.0) * normal;
}

// GGX's density of facets (Walter et al. 2007). `halfway` has any length.
float fl_facet_density(vec3 normal, vec3 halfway, float width)
{
    float along = dot(normal, halfway);
    vec3 across = halfway - normal * along;
    float falloff = (dot(across, across) / (width * width) + along * along) /
                    max(dot(halfway, halfway), 1e-20);
    return along > 0.0 ? 1.0 / (fl_pi * width * width * falloff * falloff) : 0.0;
}

// The probability, for a unit of solid angle, that fl_scatter_glossy chooses `leaving`.
float fl_glossy_density(vec3 normal, vec3 to_eye, vec3 leaving, float width)
{
    width = max(width, fl_narrowest_lobe);
    float facing = dot(normal, to_eye);
    float facets = fl_facet_density(normal, to_eye + leaving, width) +
                   fl_facet_density(normal, to_eye + reflect(leaving, normal), width);
    return facets / (2.0 * (facing + sqrt(mix(facing * facing, 1.0, width * width))));
}

// A ray that leaves a surface, from just outside its threshold. `blur` widens it, and a wide ray
// is quick.
fl_ray fl_ray_from(fl_surface surface, vec3 direction, float blur)
{
    return fl_ray(surface.point + surface.normal * (2.0 * surface.threshold), direction,
                  0.5 * surface.distance, max(blur / fl_frame.hit_slope, 1.0));
}

// Looks for a hit up to `end`. The cap keeps a path of many rays within lavapipe's loop limit.
fl_hit fl_trace_onwards(fl_ray ray, float end)
{
    float margin = fl_estimate_slack * fl_frame.hit_slope * fl_seeming_distance(ray, fl_bounds_reach());
    vec2 span = fl_ray_span(ray, margin);
    fl_hit hit = fl_trace(ray, vec2(span.x, min(span.y, end)), min(fl_frame.max_steps, 200));
    hit.found = hit.found && hit.t <= end;
    return hit;
}

struct fl_lamplight {
    vec3 direction; // towards the lamp
    float distance;
    vec3 irradiance;
};

// `nudge` picks a point of the lamp's ball.
fl_lamplight fl_lamp_from(int index, fl_real3 point, vec3 nudge)
{
    fl_lamp_data lamp = fl_frame.lamps[index];
    vec3 way = lamp.position + nudge * lamp.radius - fl_from_eye(point);
    float distance_squared = max(dot(way, way), 1e-36);
    return fl_lamplight(way * inversesqrt(distance_squared), sqrt(distance_squared),
                        lamp.intensity / max(distance_squared, lamp.radius * lamp.radius));
}

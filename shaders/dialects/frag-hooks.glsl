// Follows a .frag scene, and joins the functions that it provides to Floret's hooks.

#ifdef providesInit
void floret_init() { init(); }
#endif

#ifdef providesBackground
vec3 floret_background(vec3 fl_way) { return backgroundColor(fl_way); }
#endif

// Older tracers call this function `color`. A scene that defines baseColor itself replaces this
// one.
vec3 baseColor(vec3 fl_point, vec3 fl_normal) { return color(fl_point, fl_normal); }

// Returns what one component of the orbit trap adds to the colour. fl_colour has its weight in w.
vec3 fl_trap_colour(vec4 fl_colour, float fl_trapped)
{
    vec3 fl_hue =
        CycleColors ? 0.5 + 0.5 * cos(Cycles * fl_trapped + fl_colour.rgb) : fl_colour.rgb;
    return 3.0 * fl_trapped * fl_colour.w * fl_hue;
}

// Runs the estimator once more to fill orbitTrap, which starts far above any distance that it
// keeps.
vec3 floret_colour(vec3 fl_point, vec3 fl_normal)
{
    orbitTrap = vec4(10000.0);
    fl_formula_distance(fl_point);
#ifdef providesColor
    vec3 fl_orbit = baseColor(fl_point, fl_normal);
#else
    vec3 fl_orbit = fl_trap_colour(X, orbitTrap.x) + fl_trap_colour(Y, orbitTrap.y) +
                    fl_trap_colour(Z, orbitTrap.z) + fl_trap_colour(R, sqrt(max(orbitTrap.w, 0.0)));
#endif
    vec3 fl_albedo = OrbitStrength > 0.0 ? mix(BaseColor, fl_orbit, OrbitStrength) : BaseColor;
#if defined(FLORET_FRAG_LINEAR) || defined(linearGamma)
    return fl_albedo;
#else
    // Other scenes give their colours for a display with a gamma of 2.2.
    return pow(clamp(fl_albedo, 1e-6, 1.0), vec3(2.2));
#endif
}

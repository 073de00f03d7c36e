/* Renders a scene to memory, and prints it as text.
 *   cc embed.c $(pkg-config --cflags --libs floret) && ./a.out mandelbulb */
#include <floret.h>

static void print_picture(const floret_image *picture)
{
    static const char shades[] = " .:-=+*#%@";
    const int shade_count = sizeof shades - 1;
    for (uint32_t y = 0; y < picture->height; y += 2) { /* a letter is twice as high as wide */
        const uint8_t *row = (const uint8_t *)picture->pixels + y * picture->row_bytes;
        for (size_t x = 0; x < picture->width; x++) {
            const uint8_t *rgba = row + 4 * x;
            int brightness = rgba[0] * rgba[3]; /* red times alpha, which is below 256 * 255 */
            putchar(shades[brightness * shade_count / (256 * 255)]);
        }
        putchar('\n');
    }
}

int main(int argc, char **argv)
{
    int status = 1;
    floret_error err;
    floret_renderer *renderer = NULL;
    floret_result *result = NULL;

    floret_scene *scene = floret_scene_load(argc > 1 ? argv[1] : "mandelbulb", &err);
    if (!scene) goto done;
    if (!floret_scene_set(scene, "film.transparent", "true", &err)) goto done;

    renderer = floret_renderer_create(NULL, &err); /* on the best device */
    if (!renderer) goto done;
    /* A bare formula comes with no camera, so find the object and aim at it. */
    if (floret_scene_needs_framing(scene) && !floret_frame_scene(renderer, scene, &err)) goto done;

    const floret_settings settings = FLORET_SETTINGS(.width = 72, .height = 48);
    result = floret_render(renderer, scene, &settings, NULL, &err);
    if (!result) goto done;
    print_picture(floret_result_layer(result, FLORET_LAYER_PICTURE));
    status = 0;

done:
    if (status != 0) fprintf(stderr, "%s\n", err.message);
    /* Each of these accepts a handle that is still NULL. */
    floret_result_destroy(&result);
    floret_renderer_destroy(&renderer);
    floret_scene_destroy(&scene);
    return status;
}

/* Renders a scene to memory, and prints it as text.
 *   cc embed.c $(pkg-config --cflags --libs floret) && ./a.out mandelbulb */
#include <floret.h>

static void print_picture(const floret_image *picture)
{
    static const char shades[] = " .:-=+*#%@";
    for (uint32_t y = 0; y < picture->height; y += 2) { /* a letter is twice as high as wide */
        const uint8_t *row = (const uint8_t *)picture->pixels + y * picture->row_bytes;
        for (size_t x = 0; x < picture->width; x++)
            putchar(shades[row[4 * x] * row[4 * x + 3] * 10 / (256 * 255)]); /* red times alpha */
        putchar('\n');
    }
}

int main(int argc, char **argv)
{
    floret_error err;
    floret_renderer *renderer = NULL;
    floret_result *result = NULL;

    floret_scene *scene = floret_scene_load(argc > 1 ? argv[1] : "mandelbulb", &err);
    if (scene && floret_scene_set(scene, "film.transparent", "true", &err))
        renderer = floret_renderer_create(NULL, &err); /* on the best device */
    if (renderer &&
        (!floret_scene_needs_framing(scene) || floret_frame_scene(renderer, scene, &err)))
        result =
            floret_render(renderer, scene, &FLORET_SETTINGS(.width = 72, .height = 48), NULL, &err);

    int status = result ? 0 : 1;
    if (result)
        print_picture(floret_result_layer(result, FLORET_LAYER_PICTURE));
    else
        fprintf(stderr, "%s\n", err.message);

    floret_result_destroy(&result);
    floret_renderer_destroy(&renderer);
    floret_scene_destroy(&scene);
    return status;
}

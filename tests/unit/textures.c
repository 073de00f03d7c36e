/* Reading images as cameras save them. */
#include "image/texture.h"
#include "support.h"

#include <stb_image_write.h>

typedef struct photo {
    FILE *file;
    char orientation;
} photo;

/* Writes what stb_image_write gives it, and puts an Exif segment with the orientation after the two
 * bytes that start the JPEG. */
static void write_with_exif(void *context, void *data, int size)
{
    static const char exif[] = "\xff\xe1\0\x22"
                               "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    photo *to = context;
    int start = ftell(to->file) == 0 ? 2 : 0;
    if (start) {
        fwrite(data, 1, 2, to->file);
        fwrite(exif, 1, sizeof exif - 1, to->file);
        fwrite((char[7]){to->orientation}, 1, 7, to->file);
    }
    fwrite((char *)data + start, 1, (size_t)(size - start), to->file);
}

TEST(a_photograph_is_turned_as_its_exif_data_says)
{
    /* The first stored pixel is the bright one. For each of the Exif standard's orientations, this
     * says whether it belongs on the right, and whether at the bottom. */
    static const bool corners[8][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1},
                                       {0, 0}, {1, 0}, {1, 1}, {0, 1}};
    uint8_t pixels[4][6] = {{255}};
    for (int i = 0; i < 8; i++) {
        photo to = {fopen("photo.jpg", "wb"), (char)(i + 1)};
        assert_true(stbi_write_jpg_to_func(write_with_exif, &to, 6, 4, 1, pixels, 100));
        fclose(to.file);
        texture *t = texture_load("photo.jpg", &err);
        OK(t);
        assert_int_equal(t->size.width, i < 4 ? 6 : 4);
        size_t x = corners[i][0] ? t->size.width - 1 : 0,
               y = corners[i][1] ? t->size.height - 1 : 0;
        assert_true(t->texels[y * t->size.width + x][1] > 240);
        texture_release(&t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_photograph_is_turned_as_its_exif_data_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

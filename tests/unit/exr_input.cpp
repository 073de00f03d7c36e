/* Reading OpenEXR files, which these tests make with OpenEXR's own writers. */
#include <ImfChannelList.h>
#include <ImfEnvmap.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfThreading.h>
#include <ImfTiledOutputPart.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <unistd.h>

extern "C" {
#include "image/image.h"
#include "image/read.h"
}

#include "support_cxx.h"

namespace
{

using Imath::Box2i;
using Imath::V3f;
using colour_at = std::function<V3f(int x, int y)>;
using image_pointer = std::unique_ptr<floret_image, void (*)(floret_image *)>;

const char *const path = "test.exr";

struct part {
    Imf::Header header;
    std::vector<std::string> channels; /* they take red, green and blue in turn, and then again */
    colour_at colour;
};

/* Returns the colours of most test images. Halves hold these values exactly, and they are smooth
 * enough for the lossy compressions. */
V3f ramp(int x, int y)
{
    return {1 + static_cast<float>(x) / 64, 1 + static_cast<float>(y) / 512, 0.5F};
}

colour_at constant(const V3f &colour)
{
    return [=](int, int) { return colour; };
}

part part_of(std::vector<std::string> channels, colour_at colour = ramp, int width = 8,
             int height = 4)
{
    return {Imf::Header(width, height), std::move(channels), std::move(colour)};
}

/* Every mip level gets the top left of the full image, so only level 0 has the whole of it. */
void write_tiles(Imf::MultiPartOutputFile &file, int index, const Imf::FrameBuffer &buffer)
{
    Imf::TiledOutputPart out(file, index);
    out.setFrameBuffer(buffer);
    for (int y = 0; y < out.numYLevels(); y++)
        for (int x = 0; x < out.numXLevels(); x++)
            if (out.isValidLevel(x, y))
                out.writeTiles(0, out.numXTiles(x) - 1, 0, out.numYTiles(y) - 1, x, y);
}

void write_pixels(Imf::MultiPartOutputFile &file, int index, const part &p, Imf::PixelType type)
{
    const Box2i &window = p.header.dataWindow();
    std::vector<V3f> floats;
    std::vector<Imath::Vec3<half>> halves;
    for (int y = window.min.y; y <= window.max.y; y++)
        for (int x = window.min.x; x <= window.max.x; x++) {
            floats.push_back(p.colour(x, y));
            halves.emplace_back(floats.back());
        }
    Imf::FrameBuffer buffer;
    for (size_t i = 0; i < p.channels.size(); i++) {
        int c = static_cast<int>(i % 3);
        buffer.insert(p.channels[i],
                      type == Imf::HALF
                          ? Imf::Slice::Make(type, &halves[0][c], window, sizeof halves[0])
                          : Imf::Slice::Make(type, &floats[0][c], window, sizeof floats[0]));
    }
    if (p.header.hasTileDescription()) return write_tiles(file, index, buffer);
    Imf::OutputPart out(file, index);
    out.setFrameBuffer(buffer);
    out.writePixels(window.size().y + 1);
}

/* A part without a colour function gets no pixels. */
void write_file(const std::vector<part> &parts, Imf::PixelType type = Imf::HALF)
{
    std::vector<Imf::Header> headers;
    for (const part &p : parts) {
        Imf::Header header = p.header;
        header.setName("part " + std::to_string(headers.size()));
        if (!header.hasType())
            header.setType(header.hasTileDescription() ? Imf::TILEDIMAGE : Imf::SCANLINEIMAGE);
        for (const std::string &name : p.channels)
            header.channels().insert(name, Imf::Channel(type));
        headers.push_back(header);
    }
    Imf::MultiPartOutputFile file(path, headers.data(), static_cast<int>(headers.size()));
    for (size_t i = 0; i < parts.size(); i++)
        if (parts[i].colour) write_pixels(file, static_cast<int>(i), parts[i], type);
}

image_pointer read_file()
{
    return {image_read_hdr(path, nullptr, &err),
            [](floret_image *image) { floret_image_destroy(&image); }};
}

V3f pixel_of(const floret_image &image, int x, int y)
{
    const auto *rgb = static_cast<const float *>(image_row(&image, static_cast<uint32_t>(y)));
    return {rgb[3 * x], rgb[3 * x + 1], rgb[3 * x + 2]};
}

void check_file(int width, int height, const colour_at &expected, double tolerance = 0)
{
    image_pointer image = read_file();
    OK(image);
    assert_int_equal(image->width, width);
    assert_int_equal(image->height, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            for (int c = 0; c < 3; c++)
                CHECK_NEAR(pixel_of(*image, x, y)[c], expected(x, y)[c], tolerance);
}

/* 600 rows are decoded as three bands. */
TEST(every_compression_opens_in_halves_and_floats_and_either_line_order)
{
    for (int method = 0; method < Imf::NUM_COMPRESSION_METHODS; method++)
        for (Imf::PixelType type : {Imf::HALF, Imf::FLOAT}) {
            part p = part_of({"R", "G", "B", "A"}, ramp, 21, 600);
            p.header.compression() = static_cast<Imf::Compression>(method);
            p.header.lineOrder() = type == Imf::HALF ? Imf::INCREASING_Y : Imf::DECREASING_Y;
            write_file({p}, type);
            check_file(21, 600, ramp, method >= Imf::B44_COMPRESSION ? 0.05 : 0);
        }
    assert_int_equal(Imf::globalThreadCount(), 0);
}

TEST(tiles_and_mip_levels_give_the_full_resolution)
{
    for (Imf::LevelMode mode : {Imf::ONE_LEVEL, Imf::MIPMAP_LEVELS, Imf::RIPMAP_LEVELS}) {
        part p = part_of({"R", "G", "B"}, ramp, 50, 70);
        p.header.setTileDescription(Imf::TileDescription(16, 6, mode));
        write_file({p});
        check_file(50, 70, ramp);
    }
}

void write_luminance_chroma()
{
    const Box2i window({-4, 6}, {15, 605});
    std::vector<Imf::Rgba> pixels;
    for (int i = 0; i < 20 * 600; i++) {
        V3f colour = ramp(i % 20, i / 20);
        pixels.emplace_back(colour.x, colour.y, colour.z);
    }
    Imf::RgbaOutputFile file(path, window, window, Imf::WRITE_YC);
    file.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), window), 1, 20);
    file.writePixels(600);
}

TEST(luminance_and_chroma_give_back_the_colours)
{
    write_luminance_chroma();
    check_file(20, 600, ramp, 0.06);
}

TEST(luminance_or_a_single_channel_is_grey)
{
    using names = std::vector<std::string>;
    for (const names &channels : {names{"Y"}, names{"Y", "A"}, names{"Z"}, names{"sky.Y", "Z"}}) {
        write_file({part_of(channels)});
        check_file(8, 4, [](int x, int y) { return V3f(ramp(x, y).x); });
    }
}

TEST(the_picture_is_found_among_parts_and_layers)
{
    const colour_at other = constant({9, 9, 9});
    const std::vector<part> files[] = {
        {part_of({"R", "G", "B"}), part_of({"R", "G", "B"}, other)},
        {part_of({"Z"}, other), part_of({"Y"}, other), part_of({"R", "G", "B"})},
        {part_of({"albedo.R", "albedo.G", "albedo.B"}, other), part_of({"R", "G", "B"})},
        {part_of({"sky.red", "sky.green", "sky.blue", "normal.X", "normal.Y", "normal.Z"})},
        {part_of({"View.Combined.R", "View.Combined.G", "View.Combined.B", "View.AO.B", "View.AO.G",
                  "View.AO.R"})}};
    for (const std::vector<part> &parts : files) {
        write_file(parts);
        check_file(8, 4, ramp);
    }
}

TEST(the_display_window_is_the_panorama_wherever_the_data_lies)
{
    auto random_box = [] {
        Imath::V2i min(static_cast<int>(random_below(16)) - 8,
                       static_cast<int>(random_below(16)) - 8);
        return Box2i(min, min + Imath::V2i(static_cast<int>(random_below(16)),
                                           static_cast<int>(random_below(16))));
    };
    for (int round = 0; round < 100; round++) {
        const Box2i display = random_box(), data = round % 10 ? random_box() : display;
        part p = {Imf::Header(display, data), {"R", "G", "B"}, ramp};
        if (round % 3 == 0) p.header.setTileDescription(Imf::TileDescription(4, 3));
        write_file({p});
        if (!display.intersects(data)) {
            CHECK_REFUSED(read_file(), "lies outside the display window");
            continue;
        }
        check_file(display.size().x + 1, display.size().y + 1, [&](int x, int y) {
            Imath::V2i at = display.min + Imath::V2i(x, y);
            return data.intersects(at) ? ramp(at.x, at.y) : V3f(0);
        });
    }
}

void write_cube(int side, const colour_at &colour)
{
    part p = part_of({"R", "G", "B"}, colour, side, 6 * side);
    Imf::addEnvmap(p.header, Imf::ENVMAP_CUBE);
    write_file({p}, Imf::FLOAT);
}

/* Each pixel holds its own direction, which OpenEXR works out for both kinds of map. */
TEST(a_cube_map_looks_like_the_latitude_longitude_map_of_the_same_sky)
{
    constexpr int side = 24;
    const Box2i cube({0, 0}, {side - 1, 6 * side - 1});
    V3f pixels[6 * side][side];
    for (int i = 0; i < 6 * side * side; i++) {
        auto face = static_cast<Imf::CubeMapFace>(i / (side * side));
        Imath::V2f in_face(Imath::V2i(i % side, i / side % side));
        Imath::V2i at(Imf::CubeMap::pixelPosition(face, cube, in_face));
        pixels[at.y][at.x] = Imf::CubeMap::direction(face, cube, in_face).normalized() + V3f(1);
    }
    write_cube(side, [&](int x, int y) { return pixels[y][x]; });
    const Box2i corners({0, 0}, {4 * side, 2 * side});
    auto expected = [&](int x, int y) {
        Imath::V2f centre = Imath::V2f(Imath::V2i(x, y)) + Imath::V2f(0.5F);
        return Imf::LatLongMap::direction(corners, centre) + V3f(1);
    };
    check_file(4 * side, 2 * side, expected, 0.005);
}

/* The panorama's integral over the sphere must be the solid angle of that one pixel of the cube. */
TEST(a_sun_of_one_pixel_in_a_cube_map_keeps_its_energy)
{
    constexpr int side = 33;
    for (int round = 0; round < 30; round++) {
        int sun_x = 1 + static_cast<int>(random_below(side - 2));
        int sun_y = 1 + static_cast<int>(random_below(side - 2));
        int top = round % 6 * side;
        write_cube(side, [&](int x, int y) { return V3f(x == sun_x && y == top + sun_y ? 1 : 0); });
        image_pointer image = read_file();
        OK(image);
        double found = 0, step = PI / image->height;
        for (int y = 0; y < 2 * side; y++)
            for (int x = 0; x < 4 * side; x++)
                found += pixel_of(*image, x, y).x * sin((y + 0.5) * step) * step * step;
        double pitch = 2.0 / (side - 1), u = sun_x * pitch - 1, v = sun_y * pitch - 1;
        double solid_angle = pitch * pitch / pow(1 + u * u + v * v, 1.5);
        CHECK_NEAR(found / solid_angle, 1, 0.06);
    }
}

void check_converted(const Imf::Chromaticities &primaries, const V3f &colour, const V3f &expected,
                     double tolerance)
{
    part p = part_of({"R", "G", "B"}, constant(colour));
    Imf::addChromaticities(p.header, primaries);
    write_file({p}, Imf::FLOAT);
    check_file(8, 4, constant(expected), tolerance);
}

TEST(other_primaries_become_rec709_with_the_white_point_adapted)
{
    /* The expected values are a column of the Academy's matrix from ACES2065-1 to Rec. 709. */
    const Imf::Chromaticities aces({0.7347F, 0.2653F}, {0, 1}, {0.0001F, -0.077F},
                                   {0.32168F, 0.33767F});
    check_converted(aces, {1, 0, 0}, {2.52169F, -0.27648F, -0.01538F}, 1e-4);
    check_converted(aces, V3f(3), V3f(3), 1e-5);
    check_converted(aces, V3f(INFINITY), V3f(1e9F), 1e3);

    /* Plain XYZ is not adapted: this is the XYZ of Rec. 709's red. */
    const Imf::Chromaticities xyz({1, 0}, {0, 1}, {0, 0}, {1 / 3.0F, 1 / 3.0F});
    check_converted(xyz, {0.41239F, 0.21264F, 0.01933F}, {1, 0, 0}, 1e-4);

    const Imf::Chromaticities rec709_adapted_to_d50({0.6484F, 0.3309F}, {0.3212F, 0.5979F},
                                                    {0.1559F, 0.0660F}, {0.3457F, 0.3585F});
    check_converted({}, {0.1F, 0.2F, 0.7F}, {0.1F, 0.2F, 0.7F}, 0);
    check_converted(rec709_adapted_to_d50, {0.1F, 0.2F, 0.7F}, {0.1F, 0.2F, 0.7F}, 0);

    part lit_by_e = part_of({"R", "G", "B"}, constant(V3f(2)));
    Imf::addChromaticities(lit_by_e.header, xyz);
    Imf::addAdoptedNeutral(lit_by_e.header, xyz.white);
    write_file({lit_by_e});
    check_file(8, 4, constant(V3f(2)), 1e-5);
}

void check_refused(const std::vector<part> &parts, const char *reason)
{
    write_file(parts);
    CHECK_REFUSED(read_file(), reason);
    CHECK_CONTAINS(err.message, path);
}

TEST(what_cannot_be_used_is_named)
{
    check_refused({part_of({"Z", "normal.X", "normal.Y"})}, "no colour channels, only Z, normal.X");
    check_refused({part_of({"a.R", "a.G", "a.B", "b.R", "b.G", "b.B"})}, "the layers a, b");
    check_refused({part_of({"Y", "RY", "BY"})}, "RY with a sampling of 1x1");
    check_refused({part_of({"Z"}), part_of({"Y", "RY", "BY"})}, "luminance and chroma in part 2");

    part deep = part_of({"R", "G", "B", "Z"}, nullptr);
    deep.header.setType(Imf::DEEPSCANLINE);
    deep.header.compression() = Imf::ZIPS_COMPRESSION;
    check_refused({deep}, "deep data");
    write_file({deep, part_of({"R", "G", "B"})});
    check_file(8, 4, ramp);

    part cube = part_of({"R", "G", "B"});
    Imf::addEnvmap(cube.header, Imf::ENVMAP_CUBE);
    check_refused({cube}, "cube map of 8x4");

    part flat = part_of({"R", "G", "B"});
    Imf::addChromaticities(flat.header, {{0, 0}, {0, 0}, {0, 0}, {0, 0}});
    write_file({flat});
    check_file(8, 4, ramp);
    Imf::addChromaticities(flat.header, {{0.1F, 0.1F}, {0.1F, 0.1F}, {0.3F, 0.3F}, {0.3F, 0.4F}});
    check_refused({flat}, "triangle");
}

/* The first file has no pixels, so decoding it would give another message. */
TEST(sizes_are_checked_before_decoding)
{
    check_refused({part_of({"R", "G", "B"}, nullptr, 16384, 8193)}, "data window 16384x8193");
    part p = part_of({"R", "G", "B"});
    p.header.displayWindow().max = {99999, 99999};
    check_refused({p}, "display window 100000x100000");
}

/* All the rows are the same in memory, so only the decoded image is large. */
TEST(an_image_of_16384x8192_opens)
{
    {
        Imf::RgbaOutputFile file(path, 16384, 8192, Imf::WRITE_RGB, 1, {0, 0}, 1, Imf::INCREASING_Y,
                                 Imf::RLE_COMPRESSION);
        const std::vector<Imf::Rgba> row(16384, Imf::Rgba(1, 2, 4));
        file.setFrameBuffer(row.data(), 1, 0);
        file.writePixels(8192);
    }
    image_pointer image = read_file();
    std::filesystem::remove(path);
    OK(image);
    assert_true(pixel_of(*image, 16383, 8191) == V3f(1, 2, 4));
}

image_pointer read_file_logging_to(const char *log_path)
{
    int saved = dup(STDERR_FILENO);
    FILE *log = fopen(log_path, "w");
    dup2(fileno(log), STDERR_FILENO);
    image_pointer image = read_file();
    dup2(saved, STDERR_FILENO);
    close(saved);
    fclose(log);
    return image;
}

void check_refused_when_cut_short()
{
    for (uintmax_t length = std::filesystem::file_size(path) - 1; length > 40; length -= 37) {
        std::filesystem::resize_file(path, length);
        CHECK_REFUSED(read_file_logging_to("stderr.txt"), "damaged or cut short");
        CHECK(std::filesystem::is_empty("stderr.txt"), "the library printed something");
    }
}

TEST(a_file_that_is_cut_short_anywhere_is_refused_without_printing)
{
    write_file({part_of({"R", "G", "B"}, ramp, 8, 300)});
    check_refused_when_cut_short();
    write_luminance_chroma();
    check_refused_when_cut_short();
}

} // namespace

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_compression_opens_in_halves_and_floats_and_either_line_order),
        cmocka_unit_test(tiles_and_mip_levels_give_the_full_resolution),
        cmocka_unit_test(luminance_and_chroma_give_back_the_colours),
        cmocka_unit_test(luminance_or_a_single_channel_is_grey),
        cmocka_unit_test(the_picture_is_found_among_parts_and_layers),
        cmocka_unit_test(the_display_window_is_the_panorama_wherever_the_data_lies),
        cmocka_unit_test(a_cube_map_looks_like_the_latitude_longitude_map_of_the_same_sky),
        cmocka_unit_test(a_sun_of_one_pixel_in_a_cube_map_keeps_its_energy),
        cmocka_unit_test(other_primaries_become_rec709_with_the_white_point_adapted),
        cmocka_unit_test(what_cannot_be_used_is_named),
        cmocka_unit_test(sizes_are_checked_before_decoding),
        cmocka_unit_test(an_image_of_16384x8192_opens),
        cmocka_unit_test(a_file_that_is_cut_short_anywhere_is_refused_without_printing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

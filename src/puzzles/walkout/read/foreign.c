#include "puzzles/walkout/read/foreign.h"

#define TO_PBM "Save it as PBM, where a black pixel is a 1: magick FILE -threshold 50% grid.pbm"
#define TO_CSV "Save the sheet as CSV"

static const struct {
    const char *magic;
    bool is_binary; /* so that a text which only starts like it is left alone */
    const char *what, *advice;
} files[] = {
    {"\x89PNG", true, "a PNG image", TO_PBM},
    {"\xff\xd8\xff", true, "a JPEG image", TO_PBM},
    {"GIF8", true, "a GIF image", TO_PBM},
    {"BM", true, "a BMP image", TO_PBM},
    {"II*", true, "a TIFF image", TO_PBM},
    {"MM", true, "a TIFF image", TO_PBM},
    {"RIFF", true, "a WebP image", TO_PBM},
    {"P2", false, "a PGM image, with shades of grey", TO_PBM},
    {"P5", false, "a PGM image, with shades of grey", TO_PBM},
    {"P3", false, "a PPM image, in colour", TO_PBM},
    {"P6", false, "a PPM image, in colour", TO_PBM},
    {"P7", false, "a PAM image", TO_PBM},
    {"<svg", false, "an SVG image", TO_PBM},
    {"\x93NUMPY", true, "numpy's .npy file",
     "Write it as text: numpy.savetxt(\"grid.txt\", numpy.load(FILE), fmt=\"%d\")"},
    {"PK\x03\x04", true, "a zip archive, such as .xlsx, .ods or .npz", TO_CSV ", or unpack it"},
    {"\xd0\xcf\x11\xe0", true, "an Office file, such as .xls", TO_CSV},
    {"%PDF", false, "a PDF document", "Copy the grid's text out of it"},
};

bool check_file_type(struct reader *reader, struct span text) {
    struct span start = {text.start, text.start + min_size(span_length(text), KIB)};
    bool is_binary = span_find(start, '\0') || (*text.start & 0x80);
    for (size_t i = 0; i < ARRAY_SIZE(files); i++) {
        struct span rest = {text.start + min_size(strlen(files[i].magic), span_length(text)),
                            text.end};
        bool is_netpbm = files[i].magic[0] == 'P' && is_digit(files[i].magic[1]);
        if (span_starts_with(text, files[i].magic) && (is_binary || !files[i].is_binary) &&
            (!is_netpbm || (!span_is_empty(rest) && is_space(*rest.start)))) {
            return reader_fail(reader, text.start, "This is %s. %s.", files[i].what,
                               files[i].advice);
        }
    }
    return true;
}

// How much foam and spray cover a pixel, in whole numbers, which add up alike in any order.
struct Cover {
    uint foam;
    int lace; // The sum of the specks' waves, weighted as in `foam`: sines, then cosines.
    uint spray;
    uint sunlit_spray;
};

const float cover_unit = 4096;
const float lace_unit = 128;

int pack_lace(vec2 wave) {
    ivec2 whole = ivec2(round(wave * lace_unit));
    return whole.x + whole.y * 65536;
}

vec2 unpack_lace(int lace) {
    int low = bitfieldExtract(lace, 0, 16);
    return vec2(low, (lace - low) >> 16) / lace_unit;
}

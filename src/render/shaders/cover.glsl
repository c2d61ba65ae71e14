// How much foam and spray cover a pixel, in whole numbers, which add up alike in any order.
struct Cover {
    uint foam;
    uint spray;
    uint sunlit_spray;
};

const float cover_unit = 4096;

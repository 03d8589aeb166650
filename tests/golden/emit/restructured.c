// flags: --restructure=interchange --force-restructure=1
/* The new nest keeps the names, macros and comments of the old. */
#define AT(row, column) ((row) * width + (column))

void shade(int height, int width, float *restrict image, const float *light)
{
    for (int column = 0; column < width; column++) {
        const float glow = light[column];
        for (int row = column; row < height; row++) {
            /* Half of it comes from above. */
            image[AT(row + 1, column)] += image[AT(row, column)] / 2;
            image[AT(row, column)] *= glow; // and all is lit
        }
    }
}

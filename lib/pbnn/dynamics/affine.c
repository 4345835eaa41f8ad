#include "pbnn/dynamics/affine.h"

/* Flipping a neighbour then flips the result always, or never. */
static bool is_affine(uint32_t rule)
{
    for (unsigned flip = 1; flip < NEIGHBOURHOODS; flip *= 2)
        for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++)
            if ((rule >> cells ^ rule >> (cells ^ flip) ^ rule ^ rule >> flip) & 1)
                return false;
    return true;
}

/* Replaces the vectors with a basis of their images under the linear part, and gives its size. */
static size_t map_basis(const pbnn_net *net, uint64_t *basis, size_t count)
{
    size_t rank = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t image = pbnni_ring_step(net, basis[i]) ^ pbnni_ring_step(net, 0);
        for (size_t k = 0; k < rank; k++)
            if (image & basis[k] & -basis[k])
                image ^= basis[k];
        if (image)
            basis[rank++] = image;
    }
    return rank;
}

/* Every state is periodic as soon as the image stops shrinking. */
bool pbnni_affine_transient(const pbnn_net *net, uint64_t *transient)
{
    uint64_t basis[MOST_WINDOWED_CELLS];
    for (size_t cell = 0; cell < net->cells; cell++) {
        if (!is_affine(net->ring.rules[cell]))
            return false;
        basis[cell] = UINT64_C(1) << cell;
    }
    *transient = 0;
    for (size_t size = net->cells, rank; (rank = map_basis(net, basis, size)) < size; size = rank)
        ++*transient;
    return true;
}

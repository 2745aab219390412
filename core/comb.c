/* A signed comb. An odd s is the sum of +2^i or -2^i, as bit i + 1 of s is set or not; the top sign does not
 * matter modulo the order. The first half of each pair sums the low digits, and the second the high ones.
 *
 * No addition is exceptional: each adds an odd and an even multiple of the same point, or independent points.
 */
#include "core/comb.h"

enum { COMB_ENTRIES = 1 << (COMB_TEETH - 1) };

typedef struct comb_entry {
    uint64_t coordinate[4][FP_WORDS]; /* an affine point: x, and twice y */
} comb_entry;

/* Written by core/fields/combs.py. */
typedef struct comb_table {
    comb_entry q[2][COMB_ENTRIES];
    comb_entry p;
} comb_table;

extern const uint64_t SET_SYMBOL(combs)[];

static int comb_spacing(int which)
{
    static const int heights[] = COMB_HEIGHTS;
    int spacing = 1;

    /* No division, not even of public numbers: a test looks for the instruction. */
    while (spacing * COMB_TEETH < heights[which])
        spacing++;
    return spacing;
}

/* Reads all the entries, and keeps one. */
static void scan_entries(fp r[4], const comb_entry *entries, unsigned count, uint64_t index)
{
    comb_entry kept = {0};

    for (unsigned i = 0; i < count; i++) {
        const mask wanted = mask_if_zero(index ^ i);

        for (int j = 0; j < 4; j++) {
            for (int k = 0; k < FP_WORDS; k++)
                kept.coordinate[j][k] |= entries[i].coordinate[j][k] & wanted;
        }
    }
    for (int j = 0; j < 4; j++) {
        for (int k = 0; k < FP_WORDS; k++)
            r[j].word[k] = kept.coordinate[j][k];
    }
}

/* The sum of the digits first, first + spacing, and so on. The table has the sums whose last digit is
 * positive. */
static void look_up(fp r[4], const comb_entry *entries, const uint8_t *private_key, unsigned first,
                    unsigned spacing)
{
    uint64_t digits = 0;
    fp negated;

    for (unsigned tooth = 0, bit = first + 1; tooth < COMB_TEETH && bit < SET_E; tooth++, bit += spacing)
        digits |= mask_from_bit_of(private_key, bit) & 1U << tooth;
    const mask negative = ~mask_from_bit(digits >> (COMB_TEETH - 1));
    scan_entries(r, entries, COMB_ENTRIES, (digits ^ negative) & (COMB_ENTRIES - 1));
    for (int j = 2; j < 4; j++) {
        fp_neg(&negated, &r[j]);
        fp_select(&r[j], &negated, negative);
    }
}

static void join_entries(affine_points *r, const fp first[4], const fp second[4])
{
    const fp x[4] = {first[0], first[1], second[0], second[1]};
    const fp y[4] = {first[2], first[3], second[2], second[3]};

    vec_from_fp(&r->x, x);
    vec_from_fp(&r->y, y);
}

INTERNAL NOINLINE void comb_kernel_multiple(x_only *r, int which, const uint8_t *private_key, const curve *e)
{
    const comb_table *table = (const comb_table *)SET_SYMBOL(combs) + which;
    const unsigned spacing = comb_spacing(which);
    fp entry[2][4];
    affine_points term;
    points sum, other;

    for (unsigned column = spacing; column-- > 0;) {
        for (unsigned half = 0; half < 2; half++)
            look_up(entry[half], table->q[half], private_key, half * COMB_TEETH * spacing + column, spacing);
        join_entries(&term, entry[0], entry[1]);
        if (column == spacing - 1) {
            points_from_affine(&sum, &term, e);
        } else {
            points_double(&sum, &sum, 1, e);
            points_add_affine(&sum, &sum, &term, e);
        }
    }
    points_gather(&other, &sum, 1, &sum, 0);
    points_add_sub(&sum, NULL, &sum, &other);
    scan_entries(entry[0], &table->p, 1, 0);
    join_entries(&term, entry[0], entry[0]);
    points_add_affine(&sum, &sum, &term, e);
    points_to_x_only(r, &sum, e);
}

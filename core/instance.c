/* One instance of the mathematics, for one parameter set and one back end: see core/fields/instance.h. */
#define MIKE_WHOLE_INSTANCE

#include "core/fields/field.c"

#include "core/basis.c"
#include "core/chain.c"
#include "core/comb.c"
#include "core/curve.c"
#include "core/gluing.c"
#include "core/invariants.c"
#include "core/keygen.c"
#include "core/normal.c"
#include "core/operations.c"
#include "core/surface.c"
#include "core/theta.c"

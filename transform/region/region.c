#include "transform/region/region.h"

const Type *footprint_element(Footprint footprint)
{
    const Place *place = footprint.place;
    const Type *whole = place->type ? place->type : place->base.pointer->type;
    return footprint.first_row ? whole->base->base : footprint.first ? whole->base : whole;
}

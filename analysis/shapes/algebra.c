/* Tells the shapes of linear algebra apart, by which loops each factor of a product follows. */
#include "analysis/shapes/facts.h"
#include "analysis/shapes/shape.h"

typedef struct {
    Arena *arena;
    const Loop *loop;
    Products products;
    bool divides, takes_root;
} Nest;

static Depths all_depths(const Product *product)
{
    return (2U << product->range->depth) - 1;
}

/* The one loop that both factors follow, if they follow all between them, and the target the rest.
 */
static Depths summed_depth(const Product *product)
{
    const Depths summed = product->left.follows & product->right.follows;
    const bool fits =
        (product->left.follows | product->right.follows) == all_depths(product) &&
        !(summed & (summed - 1)) &&
        (product->target.place ? product->target.follows == (all_depths(product) ^ summed)
                               : summed == 1U << product->range->depth);
    return fits ? summed : 0;
}

static bool is_written(const Nest *nest, Operand operand)
{
    return writes_base(nest->loop->body, operand.place->base);
}

static bool has_matrix(const Nest *nest, const Product *product, Operand operand)
{
    return is_matrix(nest->arena, operand, product->range);
}

static bool is_given_triangle(const Nest *nest, const Product *product, Operand operand)
{
    return has_matrix(nest, product, operand) && !is_written(nest, operand) &&
           operand.follows == tied_depths(product->range);
}

/* A sum that only goes into one total makes no vector or matrix. */
static bool stores_results(const Nest *nest)
{
    FOR_EACH(const Access, access, nest->loop->body->accesses)
        if (access->writes && operand_at(nest->arena, access->place, access->range).follows)
            return true;
    return false;
}

static Shape shape_with_triangle(const Nest *nest, const Product *product, Operand other)
{
    if (is_written(nest, other) && (product->subtracts || nest->divides))
        return nest->products.count == 1 ? SHAPE_TRIANGULAR_SOLVE : SHAPE_NONE;
    return has_matrix(nest, product, other) ? SHAPE_TRIANGULAR_PRODUCT : SHAPE_NONE;
}

static Shape shape_of_factorization(const Nest *nest, const Product *product)
{
    const Operand left = product->left, right = product->right;
    const bool is_symmetric =
        base_equal(left.place->base, right.place->base) &&
        (left.along == summed_depth(product)) == (right.along == summed_depth(product));
    FOR_EACH(const Product, other, nest->products)
        if (nest->takes_root && other->range != product->range && other->range->depth == 2 &&
            other->subtracts != product->subtracts)
            return SHAPE_GRAM_SCHMIDT;
    if (!is_written(nest, left) || !is_written(nest, right))
        return SHAPE_NONE;
    return is_symmetric ? SHAPE_CHOLESKY : nest->takes_root ? SHAPE_NONE : SHAPE_LU;
}

static Shape shape_of_product(const Nest *nest, const Product *product)
{
    const Operand left = product->left, right = product->right;
    if (!summed_depth(product))
        return SHAPE_NONE;
    if (is_given_triangle(nest, product, left))
        return shape_with_triangle(nest, product, right);
    if (is_given_triangle(nest, product, right))
        return shape_with_triangle(nest, product, left);
    const int matrices = has_matrix(nest, product, left) + has_matrix(nest, product, right);
    if (tied_depths(product->range))
        return matrices == 2 && nest->divides ? shape_of_factorization(nest, product) : SHAPE_NONE;
    return product->range->depth == 1 && matrices == 1 && !is_written(nest, left) &&
                   !is_written(nest, right)
               ? SHAPE_MATVEC
               : SHAPE_NONE;
}

Shape algebraic_shape(const Analysis *analysis, const Loop *loop)
{
    const int height = range_height(loop->body->range);
    if (height < 2 || height > 3)
        return SHAPE_NONE;
    FOR_EACH(const Access, access, loop->body->accesses)
        if (access->writes && !place_follows_indices(access->place))
            return SHAPE_NONE;
    const Nest nest = {analysis->arena, loop, find_products(analysis, loop),
                       holds_operator(loop->node, TOKEN_SLASH, TOKEN_SLASH_ASSIGN),
                       holds_square_root(loop->node)};
    FOR_EACH(const Product, product, nest.products) {
        const Shape shape =
            product->range->depth + 1 == height ? shape_of_product(&nest, product) : SHAPE_NONE;
        if (shape && stores_results(&nest))
            return shape;
    }
    return SHAPE_NONE;
}

#include <bitloom/matrix.hpp>

#include "support/spaces.hpp"
using namespace bitloom;
TEST_CASE_TEMPLATE("smoke", Space, BITLOOM_TEST_SPACES) {
  for (Index n : {1, 65, 700, 1500}) {
    const auto a = random_invertible<Space>(n, 1);
    CHECK((*inverse(a) * a == identity<Space>(n)));
    const auto b = random_matrix<Space>(n + 30, n / 2, 2) * random_matrix<Space>(n / 2, n + 100, 3);
    const auto f = ple(b);
    CHECK((permute_rows(b, f.rows) == f.lower * f.echelon));
    const auto e = echelon_form_with_transform(b);
    CHECK((e.transform * b == e.matrix));
    CHECK(is_zero(b * transpose(nullspace(b))));
    CHECK((b * *solve(b, b) == b));
    CHECK(systematic_form(b).matrix.rows() == rank(b));
    auto x = random_matrix<Space>(1, b.cols(), 4);
    CHECK((multiply_vector(b, x) == x * transpose(b)));
    CHECK(weight(circulant(x)) == weight(x) * x.cols());
    CHECK((extract_block(stack_columns(a, a), 0, n, n, n) == a));
    CHECK(rank(from_rows<Space>({"1010", "0111", "1010"})) == 2);
  }
}

// A picture of a matrix.
#pragma once

#include <ostream>

#include <bitloom/matrix/matrix.hpp>

namespace cli {

/// A one is a black square. A large matrix is scaled down: a square then stands for a block, darker for more ones.
void draw_svg(std::ostream& out, const bitloom::HostMatrix& a);

}  // namespace cli

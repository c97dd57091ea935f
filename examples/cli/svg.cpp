#include "svg.hpp"

#include <algorithm>
#include <vector>

#include <bitloom/matrix/host_side.hpp>

namespace cli {
namespace {

using bitloom::Index;
using bitloom::detail::ceil_div;

constexpr Index most_squares = 512;
constexpr Index picture_pixels = 1024;
constexpr Index shades = 8;

/// Rounds up, so that a single one still shows.
Index shade_of(Index ones, Index most_ones) { return ceil_div(ones * shades, most_ones); }

}  // namespace

void draw_svg(std::ostream& out, const bitloom::HostMatrix& a) {
  const Index block = std::max<Index>(1, ceil_div(std::max(a.rows(), a.cols()), most_squares));
  const Index height = std::max<Index>(1, ceil_div(a.rows(), block));
  const Index width = std::max<Index>(1, ceil_div(a.cols(), block));
  std::vector<Index> ones(height * width);
  for (Index i = 0; i < a.rows() && !a.empty(); ++i) {
    bitloom::detail::for_each_one(a.view(), i, [&](Index j) { ++ones[i / block * width + j / block]; });
  }
  const Index most_ones = std::max<Index>(1, *std::max_element(ones.begin(), ones.end()));

  const Index zoom = std::min<Index>(16, picture_pixels / std::max(height, width));
  out << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << width * zoom << R"(" height=")" << height * zoom
      << R"(" viewBox="0 0 )" << width << ' ' << height << R"(" shape-rendering="crispEdges">)" << '\n'
      << "<title>" << a.rows() << " x " << a.cols() << " matrix over GF(2)</title>\n"
      << R"(<rect width="100%" height="100%" fill="white"/>)" << '\n';
  for (Index shade = 1; shade <= shades; ++shade) {
    const auto has_shade = [&](Index count) { return shade_of(count, most_ones) == shade; };
    if (std::none_of(ones.begin(), ones.end(), has_shade)) continue;
    out << R"(<path fill-opacity=")" << static_cast<double>(shade) / shades << R"(" d=")";
    for (Index square = 0; square < std::ssize(ones); ++square) {
      if (has_shade(ones[square])) out << 'M' << square % width << ' ' << square / width << "h1v1h-1z";
    }
    out << "\"/>\n";
  }
  out << "</svg>\n";
}

}  // namespace cli

// The fuzz targets for the matrix readers.
#pragma once

#include <optional>
#include <sstream>
#include <string>

#include <bitloom/io.hpp>
#include <bitloom/matrix/construct.hpp>

#include "target.hpp"

namespace bitloom::fuzz {

inline std::string written(const HostMatrix& a, MatrixFormat format) {
  std::ostringstream out;
  write_matrix(out, a, {.format = format});
  return out.str();
}

/// Spellings that bitloom reads but does not write.
inline Files other_spellings(MatrixFormat format) {
  const auto npy = [](const std::string& header, const std::string& items) {
    return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header + items;
  };
  switch (format) {
    case MatrixFormat::text:
      return {"\xef\xbb\xbfTitle\r\n,a,b,c\r\n0,1.0,0.0,True\r\n1,\"0\",1e0,false\r\n",
              "H = np.array([[1, 0,\n  1],\n [0, 1, 1]], dtype=uint8)\n",
              "[1 0|1]\n[---+-]\n[0 . 1]\n",
              "# name: h\n# type: matrix\n 1 0\n 0 1\n",
              "| id | x | y |\n|---|---|---|\n| a | 1 | 0 |\n",
              "0;1;2\n1;0;1\n;;\n",
              "{{Z(2)^0,0*Z(2)},{1,1}} // GAP\n",
              "\t1\t0\n\t0\t1\n"};
    case MatrixFormat::matrix_market:
      return {"%%MatrixMarket matrix coordinate pattern symmetric\n% Field: GF(2)\n3 3 2\n2 1\n3 3\n",
              "%%MatrixMarket matrix array real skew-symmetric\n3 3\n1.0\n-3e0\n2\n"};
    case MatrixFormat::alist:
      return {"# not padded\n3 2\n2 2\n1 2 1\n2 2\n1\n1 2\n2\n1 2\n2 3\n"};
    case MatrixFormat::npy:
      return {npy("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 1), }", {0, 1, 0, 0}),
              npy("{'descr': '<f4', 'fortran_order': False, 'shape': (1, 1), }", {0, 0, '\x80', '\x3f'})};
    default:
      return {"P1 # a comment\n3 2\n1 0 1\n011\n"};
  }
}

template <MatrixFormat format, MatrixFormat sibling = format>
Files matrix_seeds() {
  Files files = other_spellings(format);
  for (const Index cols : {1, 7, 64, 70}) {
    const HostMatrix a = random_matrix<detail::Host>(cols % 4 + 2, cols, cols);
    files.insert(files.end(), {written(a, format), written(a, sibling)});
  }
  return files;
}

inline std::optional<HostMatrix> read_or_refuse(const std::string& file, ReadOptions options) {
  std::istringstream in(file);
  options.max_bytes = Index{1} << 14;
  options.on_warning = [](const std::string& warning) { require(warning.starts_with("input:"), "a warning's place"); };
  try {
    return read_matrix<detail::Host>(in, options);
  } catch (const FormatError& error) {
    require(std::string_view(error.what()).starts_with("input:"), "an error names its file");
  } catch (const AllocationError& error) {
    require(std::string_view(error.what()).find("limit") != std::string_view::npos, "the limit refuses first");
  }
  return std::nullopt;
}

/// Reads the file as `format` and as whatever it looks like. A matrix that comes out must survive a round trip.
template <MatrixFormat format>
void read_matrix_file(const std::string& file) {
  read_or_refuse(file, {.rows_first = true});
  const auto a = read_or_refuse(file, {.format = format});
  if (!a || (a->empty() && format == MatrixFormat::alist)) return;
  const auto again = read_or_refuse(written(*a, format), {});
  require(again && *again == *a, "what was read survives a round trip");
}

}  // namespace bitloom::fuzz

// Reading a matrix from a file or a stream.
#pragma once

#include <filesystem>
#include <fstream>
#include <istream>

#include <bitloom/io/alist.hpp>
#include <bitloom/io/detect.hpp>
#include <bitloom/io/matrix_market.hpp>
#include <bitloom/io/npy.hpp>
#include <bitloom/io/pbm.hpp>
#include <bitloom/io/text.hpp>
#include <bitloom/matrix/host_side.hpp>

namespace bitloom::inline BITLOOM_ISA {
namespace detail {

inline HostMatrix read_on_host(Source& source, const ReadOptions& options) {
  check_signature(source);
  switch (options.format ? *options.format : detect_format(source)) {
    case MatrixFormat::text:
    case MatrixFormat::csv:
      return TextReader(source, options.header).read();
    case MatrixFormat::matrix_market:
      return MatrixMarketReader(source).read();
    case MatrixFormat::alist:
      return AlistReader(source, options.rows_first).read();
    case MatrixFormat::npy:
      return NpyReader(source).read();
    case MatrixFormat::pbm:
    case MatrixFormat::plain_pbm:
      return read_pbm(source);
  }
  throw ArgumentError("read_matrix: the format is not a MatrixFormat");
}

}  // namespace detail

/// The one matrix that the rest of `stream` holds; open a file stream as binary. Throws FormatError rather than guess,
/// FileError if the stream fails, and AllocationError past the limit. Fences.
template <class Space = Kokkos::DefaultExecutionSpace>
Matrix<Space> read_matrix(std::istream& stream, const ReadOptions& options = {}) {
  detail::Source source(stream, "input", options);
  return detail::moved_to<Space>(detail::read_on_host(source, options));
}

/// The matrix in a file. Its content tells the format, whatever its name.
template <class Space = Kokkos::DefaultExecutionSpace>
Matrix<Space> read_matrix(const std::filesystem::path& path, const ReadOptions& options = {}) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw FileError("cannot read " + path.string() + ": " + detail::system_cause());
  std::error_code no_size;
  const auto size = static_cast<Index>(std::filesystem::file_size(path, no_size));
  detail::Source source(stream, path.string(), options, no_size ? std::nullopt : std::optional(size));
  return detail::moved_to<Space>(detail::read_on_host(source, options));
}

}  // namespace bitloom::inline BITLOOM_ISA

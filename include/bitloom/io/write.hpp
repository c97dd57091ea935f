// Writing a matrix to a file or a stream.
#pragma once

#include <filesystem>
#include <ostream>
#include <string>

#include <bitloom/io/alist.hpp>
#include <bitloom/io/matrix_market.hpp>
#include <bitloom/io/npy.hpp>
#include <bitloom/io/output_file.hpp>
#include <bitloom/io/pbm.hpp>
#include <bitloom/io/text.hpp>
#include <bitloom/matrix/copy.hpp>

namespace bitloom::inline BITLOOM_ISA {
namespace detail {

/// Text for any extension that promises nothing else.
inline MatrixFormat format_for_extension(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".csv") return MatrixFormat::csv;
  if (extension == ".mtx" || extension == ".mm") return MatrixFormat::matrix_market;
  if (extension == ".alist") return MatrixFormat::alist;
  if (extension == ".npy") return MatrixFormat::npy;
  if (extension == ".pbm") return MatrixFormat::pbm;
  for (const char* foreign : {".gz", ".json", ".mat", ".npz", ".png", ".svg", ".xlsx", ".zip"}) {
    if (extension == foreign) {
      throw ArgumentError("cannot write " + path.string() + ": use .txt, .csv, .mtx, .alist, .npy or .pbm");
    }
  }
  return MatrixFormat::text;
}

inline void write_from_host(Sink& sink, ConstMatrixView<Host> a, MatrixFormat format, bool rows_first) {
  switch (format) {
    case MatrixFormat::text:
      return write_text(sink, a);
    case MatrixFormat::csv:
      return write_csv(sink, a);
    case MatrixFormat::matrix_market:
      return write_matrix_market(sink, a);
    case MatrixFormat::alist:
      return write_alist(sink, a, rows_first);
    case MatrixFormat::npy:
      return write_npy(sink, a);
    case MatrixFormat::pbm:
    case MatrixFormat::plain_pbm:
      return write_pbm(sink, a, format == MatrixFormat::pbm);
  }
  throw ArgumentError("write_matrix: the format is not a MatrixFormat");
}

template <class Space>
void write_from(Sink sink, ConstMatrixView<Space> a, MatrixFormat format, bool rows_first) {
  if constexpr (on_host<Space>) {
    write_from_host(sink, {Unchecked{}, a.data(), a.rows(), a.cols(), a.stride()}, format, rows_first);
  } else {
    write_from_host(sink, to_host(a).view(), format, rows_first);
  }
  sink.flush();
}

}  // namespace detail

/// Writes a matrix or a window on any space; open a file stream as binary. Throws FileError if the stream fails, and
/// ShapeError for an empty matrix as an alist. As text or CSV an empty matrix is no bytes at all. Fences.
template <MatrixLike A>
void write_matrix(std::ostream& stream, const A& a, const WriteOptions& options = {}) {
  detail::write_from<SpaceOf<A>>({stream, "the output"}, a, options.format.value_or(MatrixFormat::text),
                                 options.rows_first);
}

/// The file appears whole or not at all: after an exception, an older file of that name is as it was.
template <MatrixLike A>
void write_matrix(const std::filesystem::path& path, const A& a, const WriteOptions& options = {}) {
  const MatrixFormat format = options.format ? *options.format : detail::format_for_extension(path);
  detail::OutputFile file(path);
  detail::write_from<SpaceOf<A>>({file.stream(), path.string()}, a, format, options.rows_first);
  file.commit();
}

}  // namespace bitloom::inline BITLOOM_ISA

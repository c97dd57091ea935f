// How fast each format is read, from a file in the page cache.
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <ostream>
#include <string>
#include <unistd.h>

#include <bitloom/io.hpp>

#include "batch/items.hpp"
#include "support/harness.hpp"

namespace bench {

using Writer = std::function<void(std::ostream&, const HostMatrix&)>;

inline Writer written_as(bitloom::MatrixFormat format) {
  return [=](std::ostream& out, const HostMatrix& a) { bitloom::write_matrix(out, a, {.format = format}); };
}

struct Spelling {
  std::string zero;
  std::string one;
  std::string between_entries;
  const char* between_rows = "\n";
  const char* before = "";
  const char* after = "";

  void operator()(std::ostream& out, const HostMatrix& a) const {
    std::string text = before;
    for (Index i = 0; i < a.rows(); ++i) {
      for (Index j = 0; j < a.cols(); ++j) {
        if (i > 0 || j > 0) text += j > 0 ? between_entries : between_rows;
        text += a.get(i, j) ? one : zero;
      }
    }
    out << text << after;
  }
};

/// A square .npy whose items have the bytes of `one`, or as many zeros.
inline Writer npy_of(const std::string& type, const std::string& one, bool fortran) {
  return [=](std::ostream& out, const HostMatrix& a) {
    const std::string size = std::to_string(a.rows());
    const std::string header = "{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") +
                               ", 'shape': (" + size + ", " + size + "), }\n";
    out << std::string("\x93NUMPY\1\0", 8) << static_cast<char>(header.size()) << '\0' << header;
    Spelling{std::string(one.size(), '\0'), one, "", ""}(out, fortran ? bitloom::transpose(a) : a);
  };
}

inline void add_reading(const std::string& name, Index size, const Writer& write) {
  add("read", "cpu1", name, [=](benchmark::State& state) {
    const HostMatrix a = bitloom::random_matrix<Host>(size, size, 1);
    const auto path = std::filesystem::temp_directory_path() / ("bitloom-bench-" + std::to_string(getpid()));
    {
      std::ofstream out(path, std::ios::binary);
      write(out, a);
    }
    HostMatrix found;
    for ([[maybe_unused]] auto iteration : state) found = bitloom::read_matrix<Host>(path);
    state.SetBytesProcessed(state.iterations() * static_cast<Index>(file_size(path)));
    std::filesystem::remove(path);
    check(state, found == a);
  });
}

inline void add_readers() {
  using enum bitloom::MatrixFormat;
  add_reading("npy", 8000, written_as(npy));
  add_reading("npy-fortran", 8000, npy_of("|b1", "\1", true));
  add_reading("npy-int16", 4000, npy_of("<i2", {1, 0}, false));
  add_reading("npy-float32", 4000, npy_of("<f4", {0, 0, '\x80', '\x3f'}, false));
  add_reading("npy-int64", 3000, npy_of("<i8", {1, 0, 0, 0, 0, 0, 0, 0}, false));
  add_reading("pbm", 20000, written_as(pbm));
  add_reading("pbm-plain", 8000, written_as(plain_pbm));
  add_reading("pbm-plain-blanks", 4000, Spelling{"0", "1", " ", "\n", "P1\n4000 4000\n"});
  add_reading("text", 8000, written_as(text));
  add_reading("csv", 4000, written_as(csv));
  add_reading("text-python", 3000, Spelling{"0", "1", ", ", "],\n [", "[[", "]]\n"});
  add_reading("text-floats", 2000, Spelling{"0.0", "1.0", ","});
  add_reading("text-savetxt", 1000, Spelling{"0.000000000000000000e+00", "1.000000000000000000e+00", " "});
  add_reading("text-truth", 2000, Spelling{"False", "True", ","});
  add_reading("text-truth-aligned", 2000, Spelling{"False", " True", " ", "]\n [", "[[", "]]\n"});
  add_reading("text-quoted", 2000, Spelling{"\"0\"", "\"1\"", ";", "\r\n"});
  add_reading("mtx", 2000, written_as(matrix_market));
  add_reading("alist", 2000, written_as(alist));
}

}  // namespace bench

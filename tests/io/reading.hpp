// Reading and writing through strings, so that a test is a file's content and what comes of it.
#pragma once

#include <ostream>
#include <sstream>
#include <string>
#include <vector>

#include <bitloom/io.hpp>
#include <bitloom/matrix.hpp>

#include "support/spaces.hpp"

namespace io_test {

using bitloom::HostMatrix;
using bitloom::Index;
using bitloom::MatrixFormat;
using Host = Kokkos::DefaultHostExecutionSpace;

inline constexpr MatrixFormat all_formats[] = {MatrixFormat::text,     MatrixFormat::csv, MatrixFormat::matrix_market,
                                               MatrixFormat::alist,    MatrixFormat::npy, MatrixFormat::pbm,
                                               MatrixFormat::plain_pbm};

inline HostMatrix parse(const std::string& content, const bitloom::ReadOptions& options = {}) {
  std::istringstream stream(content);
  return bitloom::read_matrix<Host>(stream, options);
}

template <class A>
std::string written(const A& a, MatrixFormat format, bool rows_first = false) {
  std::ostringstream stream;
  bitloom::write_matrix(stream, a, {format, rows_first});
  return stream.str();
}

/// The rows as "101/011", found without the writers; or the message of the error.
inline std::string outcome(const std::string& content, const bitloom::ReadOptions& options = {}) try {
  const HostMatrix a = parse(content, options);
  std::string rows;
  for (Index i = 0; i < a.rows(); ++i) {
    if (i > 0) rows += '/';
    for (Index j = 0; j < a.cols(); ++j) rows += a.get(i, j) ? '1' : '0';
  }
  return rows;
} catch (const bitloom::Error& error) {
  return error.what();
}

inline void check_all_read_as(const std::string& rows, std::initializer_list<std::string_view> contents) {
  for (const std::string_view content : contents) {
    CAPTURE(content);
    CHECK(outcome(std::string(content)) == rows);
  }
}

struct Refusal {
  std::string_view content;
  /// How the message goes on after the input's name.
  std::string_view message;
};

inline void check_refusals(std::initializer_list<Refusal> refusals) {
  for (const Refusal& refusal : refusals) {
    const std::string content(refusal.content);
    const std::string expected = "input" + std::string(refusal.message);
    CAPTURE(content);
    CHECK_THROWS_AS(parse(content), bitloom::FormatError);
    CHECK(outcome(content).substr(0, expected.size()) == expected);
  }
}

/// All warnings, a line each.
inline std::string warnings_of(const std::string& content, bitloom::ReadOptions options = {}) {
  std::string warnings;
  options.on_warning = [&](const std::string& warning) { warnings += warning + '\n'; };
  parse(content, options);
  return warnings;
}

}  // namespace io_test

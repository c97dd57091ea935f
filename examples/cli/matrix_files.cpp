#include "matrix_files.hpp"

#include <filesystem>
#include <iostream>
#include <optional>
#include <sstream>
#include <unistd.h>
#include <vector>

#include <bitloom/io.hpp>

#include "output.hpp"
#include "svg.hpp"

namespace cli {
namespace {

using bitloom::MatrixFormat;

constexpr std::pair<const char*, MatrixFormat> named_formats[] = {
    {"text", MatrixFormat::text},   {"csv", MatrixFormat::csv}, {"mtx", MatrixFormat::matrix_market},
    {"alist", MatrixFormat::alist}, {"npy", MatrixFormat::npy}, {"pbm", MatrixFormat::pbm}};

std::optional<MatrixFormat> format_named(const std::string& name) {
  for (const auto& [known, format] : named_formats) {
    if (name == known) return format;
  }
  return std::nullopt;
}

std::vector<std::string> rows_as_text(const bitloom::HostMatrix& a) {
  std::stringstream text;
  bitloom::write_matrix(text, a);
  std::vector<std::string> rows(a.rows());
  for (std::string& row : rows) std::getline(text, row);
  return rows;
}

[[noreturn]] void refuse_size(const bitloom::AllocationError& error) {
  throw bitloom::AllocationError(std::string(error.what()) + "\nhint: --max-bytes sets the limit");
}

}  // namespace

void MatrixFiles::declare(Command command, int inputs) {
  std::vector<std::string> formats;
  for (const auto& named : named_formats) formats.emplace_back(named.first);
  for (int input = 0; input < inputs; ++input) {
    const std::string name = inputs == 1 ? "FILE" : std::string(1, "AB"[input]);
    command.text({name, "", "A matrix file, or - for standard input", true}, inputs_[input]);
  }
  if (inputs > 0) command.choice({"--from", "", "The input's format; by default its content tells"}, formats, from_);
  formats.emplace_back("svg");
  command.text({"-o,--output", "FILE", "Write the result here"}, output_);
  command.choice({"--to", "", "The result's format; by default the extension of -o tells, or else text"}, formats, to_);
  command.flag("--rows-first", "Alist files give their rows first, not their columns", rows_first_);
  command.number({"--max-bytes", "N", "Refuse a matrix that is larger when packed; by default a quarter of the memory"},
                 max_bytes_);
}

void MatrixFiles::check(const Settings& settings) const {
  using bitloom::ArgumentError;
  if (inputs_[0] == "-" && inputs_[1] == "-") throw ArgumentError("only one matrix can come from standard input");
  if (output_ != "-") return;
  if (settings.json && !to_.empty() && to_ != "text") {
    throw ArgumentError("--json and --to " + to_ + " cannot share standard output\nhint: add -o FILE");
  }
  if ((to_ == "npy" || to_ == "pbm") && isatty(STDOUT_FILENO) != 0) {
    throw ArgumentError("--to " + to_ + " is binary, and standard output is a terminal\nhint: add -o FILE");
  }
}

void MatrixFiles::require_room(bitloom::Index rows, bitloom::Index cols) const try {
  require_within_limit(max_bytes_, rows, cols);
} catch (const bitloom::AllocationError& error) {
  refuse_size(error);
}

bitloom::HostMatrix MatrixFiles::read_on_host(int input) const try {
  const std::string& path = inputs_[input];
  const bitloom::ReadOptions options{
      .format = format_named(from_),
      .rows_first = rows_first_,
      .max_bytes = max_bytes_,
      .name = path == "-" ? "standard input" : path,
      .on_warning = [](const std::string& warning) { std::cerr << "warning: " << warning << '\n'; }};
  return path == "-" ? bitloom::read_matrix<Cpu>(std::cin, options) : bitloom::read_matrix<Cpu>(path, options);
} catch (const bitloom::AllocationError& error) {
  refuse_size(error);
}

void MatrixFiles::write_from_host(const bitloom::HostMatrix& a, const Settings& settings, Report facts) const {
  if (!settings.json || output_ != "-") save(a);
  if (!settings.json) {
    if (a.empty()) std::cerr << "note: the result is an empty " << a.rows() << 'x' << a.cols() << " matrix\n";
    return;
  }
  facts.add("rows", a.rows());
  facts.add("cols", a.cols());
  if (output_ == "-") {
    facts.add("matrix", rows_as_text(a));
  } else {
    facts.add("output", output_);
  }
  std::cout << facts.render(true);
}

void MatrixFiles::save(const bitloom::HostMatrix& a) const {
  if (wants_picture()) return draw(a);
  const bitloom::WriteOptions options{.format = format_named(to_), .rows_first = rows_first_};
  return output_ == "-" ? bitloom::write_matrix(std::cout, a, options) : bitloom::write_matrix(output_, a, options);
}

void MatrixFiles::write_text(const std::string& text) const {
  Output out(output_);
  out.stream() << text;
  out.commit();
}

bool MatrixFiles::wants_picture() const {
  return to_.empty() ? bitloom::detail::lower_case(std::filesystem::path(output_).extension().string()) == ".svg"
                     : to_ == "svg";
}

void MatrixFiles::draw(const bitloom::HostMatrix& a) const {
  Output out(output_);
  draw_svg(out.stream(), a);
  out.commit();
}

}  // namespace cli

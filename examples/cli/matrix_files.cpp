#include "matrix_files.hpp"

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
  if (inputs > 0)
    command.choice({"--header", "", "Whether a first line of text such as 0,1 numbers the columns"}, {"yes", "no"},
                   header_);
  formats.emplace_back("svg");
  command.text({"-o,--output", "FILE", "Write the result here"}, output_);
  command.choice({"--to", "", "The result's format; by default the extension of -o tells, or else text"}, formats, to_);
  command.flag("--rows-first", "Alist files give their rows first, not their columns", rows_first_);
  command.number({"--max-bytes", "N", "Refuse a matrix that is larger when packed; by default a quarter of the memory"},
                 max_bytes_);
}

void MatrixFiles::check(const Settings& settings, Result result) const {
  using bitloom::ArgumentError;
  if (inputs_[0] == "-" && inputs_[1] == "-") throw ArgumentError("only one matrix can come from standard input");
  if (result == Result::text || (result == Result::text_or_picture && !wants_picture())) {
    return check_text_output(settings);
  }
  if (!wants_picture()) output_format();  // refuses a foreign extension
  if (output_ != "-") {
    const bool prints_report = settings.json || result == Result::text_or_picture;
    if (prints_report && same_output(output_, "-")) {
      throw ArgumentError("-o " + output_ + " and the report cannot share standard output");
    }
    return;
  }
  if (settings.json && !to_.empty() && to_ != "text") {
    throw ArgumentError("--json and --to " + to_ + " cannot share standard output\nhint: add -o FILE");
  }
  if ((to_ == "npy" || to_ == "pbm") && isatty(STDOUT_FILENO) != 0) {
    throw ArgumentError("--to " + to_ + " is binary, and standard output is a terminal\nhint: add -o FILE");
  }
}

void MatrixFiles::check_text_output(const Settings& settings) const {
  const std::string extension = bitloom::detail::extension_of(output_);
  const bool named_as_text = bitloom::detail::is_text_extension(extension) || (settings.json && extension == ".json");
  if (to_.empty() ? named_as_text : to_ == "text") return;
  throw bitloom::ArgumentError("the result is not a matrix, so it cannot be written as " +
                               (to_.empty() ? extension : to_) + "\nhint: use .txt, or .json with --json");
}

MatrixFormat MatrixFiles::output_format() const {
  const std::optional<MatrixFormat> named = format_named(to_);
  return named ? *named : bitloom::detail::format_for_extension(output_);
}

bool MatrixFiles::has_room(bitloom::Index rows, bitloom::Index cols) const {
  return bitloom::detail::fits_in(max_bytes_, rows, cols);
}

void MatrixFiles::require_room(const std::string& what, bitloom::Index count, bitloom::Index bytes_each) const {
  if (count <= max_bytes_ / bytes_each) return;
  refuse_size(
      bitloom::AllocationError(what + " needs more than the limit of " + std::to_string(max_bytes_) + " bytes"));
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
      .header = header_.empty() ? std::nullopt : std::optional(header_ == "yes"),
      .max_bytes = max_bytes_,
      .name = path == "-" ? "standard input" : path,
      .on_warning = [](const std::string& warning) { std::cerr << "warning: " << warning << '\n'; }};
  return path == "-" ? bitloom::read_matrix<Cpu>(std::cin, options) : bitloom::read_matrix<Cpu>(path, options);
} catch (const bitloom::AllocationError& error) {
  refuse_size(error);
}

void MatrixFiles::write_from_host(const bitloom::HostMatrix& a, const Settings& settings, Report facts) const {
  if (!settings.json) {
    save(a, "");
    if (a.empty()) std::cerr << "note: the result is an empty " << a.rows() << 'x' << a.cols() << " matrix\n";
    return;
  }
  facts.add("rows", a.rows());
  facts.add("cols", a.cols());
  if (output_ == "-") {
    require_room("the matrix as JSON", a.rows(), a.cols() + bitloom::Index{sizeof(std::string)});
    facts.add("matrix", rows_as_text(a));
    std::cout << facts.render(true);
  } else {
    facts.add("output", output_);
    save(a, facts.render(true));
  }
}

void MatrixFiles::save(const bitloom::HostMatrix& a, const std::string& report) const {
  if (wants_picture()) return draw(a, report);
  const MatrixFormat format = output_format();
  if (format == MatrixFormat::alist && !a.empty()) {
    require_room("an alist's list of columns", a.cols(), bitloom::words_for(a.rows()) * index_bytes);
  }
  Output out(output_);
  bitloom::detail::write_from<Cpu>({out.stream(), out.name()}, a, format, rows_first_);
  out.commit(report);
}

void MatrixFiles::write_text(const std::string& text) const {
  Output out(output_);
  out.stream() << text;
  out.commit();
}

bool MatrixFiles::wants_picture() const {
  return to_.empty() ? bitloom::detail::extension_of(output_) == ".svg" : to_ == "svg";
}

void MatrixFiles::draw(const bitloom::HostMatrix& a, const std::string& report) const {
  Output out(output_);
  draw_svg(out.stream(), a);
  out.commit(output_ == "-" ? "" : report);
}

}  // namespace cli

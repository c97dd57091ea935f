// bitloom matrix ...
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <bitloom/io.hpp>
#include <bitloom/matrix.hpp>

#include "commands.hpp"
#include "matrix_files.hpp"
#include "output.hpp"
#include "report.hpp"
#include "seed.hpp"
#include "spaces.hpp"

namespace cli {
namespace {

using bitloom::Index;

struct MatrixArguments {
  MatrixFiles files;
  /// For systematic.
  std::string columns;
  /// For random.
  Index rows = 0;
  Index cols = 0;
  std::optional<std::uint64_t> seed;
  bool invertible = false;
};

Report range_report(Index least, Index most) {
  Report range;
  range.add("min", least);
  range.add("max", most);
  return range;
}

/// The least and the greatest number of ones in a row.
Report row_weight_range(const bitloom::HostMatrix& a) {
  bitloom::Context<Cpu> context;
  Index least = a.rows() == 0 ? 0 : a.cols();
  Index most = 0;
  for (Index i = 0; i < a.rows(); ++i) {
    const Index ones = bitloom::weight(context, a.row_range(i, 1));
    least = std::min(least, ones);
    most = std::max(most, ones);
  }
  return range_report(least, most);
}

/// Counts a strip of columns at a time: a count for every column could be 64 times the size of the matrix.
Report column_weight_range(const bitloom::HostMatrix& a) {
  if (a.empty()) return range_report(0, 0);
  constexpr Index strip_cols = 4096;
  Index least = a.rows();
  Index most = 0;
  std::vector<Index> ones;
  for (Index first = 0; first < a.cols(); first += strip_cols) {
    const auto strip = a.col_range(first, std::min(strip_cols, a.cols() - first));
    ones.assign(strip.cols(), 0);
    for (Index i = 0; i < a.rows(); ++i) bitloom::detail::for_each_one(strip, i, [&](Index j) { ++ones[j]; });
    least = std::min(least, *std::min_element(ones.begin(), ones.end()));
    most = std::max(most, *std::max_element(ones.begin(), ones.end()));
  }
  return range_report(least, most);
}

/// A member for each command.
template <class Space>
class MatrixJob {
 public:
  MatrixJob(bitloom::Context<Space>& context, const MatrixArguments& arguments, const Settings& settings)
      : context_(context), arguments_(arguments), files_(arguments.files), settings_(settings) {}

  Status info() const {
    const bitloom::HostMatrix a = files_.read<Cpu>(0);
    const Index ones = bitloom::weight(a);
    const double entries = static_cast<double>(a.rows()) * static_cast<double>(a.cols());
    Report report;
    report.add("rows", a.rows());
    report.add("cols", a.cols());
    report.add("ones", ones);
    report.add("density", a.empty() ? 0.0 : static_cast<double>(ones) / entries);
    report.add("rank", bitloom::rank(bitloom::to_space<Space>(a)));
    report.add("row_weight", row_weight_range(a));
    report.add("column_weight", column_weight_range(a));
    if (files_.wants_picture()) {
      files_.draw(a, report.render(settings_.json));
    } else {
      files_.write_text(report.render(settings_.json));
    }
    return Status::done;
  }

  Status rank() const {
    const Matrix a = read(0);
    const Index found = bitloom::rank(context_, a);
    Report report;
    report.add("rank", found);
    report.add("rows", a.rows());
    report.add("cols", a.cols());
    files_.write_text(settings_.json ? report.render(true) : std::to_string(found) + '\n');
    return Status::done;
  }

  Status rref() const {
    Matrix a = read(0);
    const std::vector<Index> pivots = bitloom::echelonize(context_, a);
    Report facts;
    facts.add("rank", Index{std::ssize(pivots)});
    facts.add("pivots", pivots);
    return write(a, std::move(facts));
  }

  Status inverse() const {
    Matrix a = read(0);
    if (!bitloom::inverse(context_, a, a)) return answer_no("invertible", "the matrix is singular: it has no inverse");
    return write(a, fact("invertible", true));
  }

  Status transpose() const {
    const Matrix a = read(0);
    files_.require_room(a.cols(), a.rows());
    return write(bitloom::transpose(a));
  }

  Status nullspace() const {
    const Matrix a = read(0);
    files_.require_room(a.cols() - std::min(a.rows(), a.cols()), a.cols());
    // The rank gives the true size, but is worth an elimination of its own only if the limit is within reach.
    if (!files_.has_room(a.cols(), a.cols())) files_.require_room(a.cols() - bitloom::rank(context_, a), a.cols());
    return write(bitloom::nullspace(context_, a));
  }

  Status systematic() const {
    const std::string& path = arguments_.columns;
    if (!path.empty()) check_columns_file(path);
    const Matrix a = read(0);
    files_.require_room("the order of " + std::to_string(a.cols()) + " columns", a.cols(), index_bytes);
    const auto form = bitloom::systematic_form(context_, a);

    // The column order takes its name last, so that it never stands beside a matrix that was not written.
    const auto order = path.empty() ? nullptr : std::make_unique<Output>(path);
    if (order) {
      for (const Index column : form.columns) order->stream() << column << '\n';
      order->flush();
    } else if (!settings_.json && !std::is_sorted(form.columns.begin(), form.columns.end())) {
      std::cerr << "note: the columns were reordered; --columns FILE writes their order\n";
    }
    write(form.matrix, settings_.json ? fact("columns", form.columns) : Report());
    if (order) order->commit();
    return Status::done;
  }

  Status convert() const {
    files_.write(files_.read<Cpu>(0), settings_);
    return Status::done;
  }

  Status add() const {
    Matrix a = read(0);
    return write(a += read(1));
  }

  Status multiply() const {
    const Matrix a = read(0);
    const Matrix b = read(1);
    if (a.cols() == b.rows()) files_.require_room(a.rows(), b.cols());
    return write(a * b);
  }

  Status solve() const {
    const Matrix a = read(0);
    const Matrix b = read(1);
    if (a.rows() == b.rows()) files_.require_room(a.cols(), b.cols());
    const auto x = bitloom::solve(a, b);
    return x ? write(*x, fact("solvable", true)) : answer_no("solvable", "A X = B has no solution");
  }

  Status random() const {
    const Index rows = arguments_.rows;
    const Index cols = arguments_.cols;
    if (arguments_.invertible && rows != cols) {
      throw bitloom::ShapeError("--invertible needs a square matrix, not " + std::to_string(rows) + "x" +
                                std::to_string(cols));
    }
    files_.require_room(rows, cols);
    const std::uint64_t seed = seed_or_fresh(arguments_.seed);
    return write(arguments_.invertible ? bitloom::random_invertible<Space>(rows, seed)
                                       : bitloom::random_matrix<Space>(rows, cols, seed),
                 fact("seed", seed));
  }

 private:
  using Matrix = bitloom::Matrix<Space>;

  static Report fact(const std::string& key, const Report::Value& value) {
    Report report;
    report.add(key, value);
    return report;
  }

  void check_columns_file(const std::string& path) const {
    using bitloom::ArgumentError;
    if (same_output(path, files_.output())) throw ArgumentError("--columns and the matrix need different files");
    if (settings_.json && same_output(path, "-")) {
      throw ArgumentError("--json and --columns " + path + " cannot share standard output");
    }
    const std::string extension = bitloom::detail::extension_of(path);
    if (!bitloom::detail::is_text_extension(extension) && extension != ".csv") {
      throw ArgumentError("--columns writes a number a line, not " + extension + "\nhint: use .txt or .csv");
    }
  }

  Matrix read(int input) const { return files_.read<Space>(input); }

  Status write(const Matrix& a, Report facts = {}) const {
    files_.write(a, settings_, std::move(facts));
    return Status::done;
  }

  Status answer_no(const std::string& key, const char* reason) const {
    if (settings_.json) std::cout << fact(key, false).render(true);
    std::cerr << reason << '\n';
    return Status::answer_is_no;
  }

  bitloom::Context<Space>& context_;
  const MatrixArguments& arguments_;
  const MatrixFiles& files_;
  const Settings& settings_;
};

/// Declares the commands of the group, which share one set of arguments since only one of them runs.
class MatrixGroup {
 public:
  explicit MatrixGroup(Command group) : group_(group) {}

  MatrixArguments& arguments() const { return *arguments_; }

  /// `run` takes the MatrixJob of any space.
  template <class Run>
  Command add(const std::string& name, int inputs, const std::string& summary, const std::string& example, Run run,
              Result result = Result::matrix) const {
    const auto action = [shared = arguments_, run, result](const Settings& settings) {
      shared->files.check(settings, result);
      return run_on_space(settings, [&](auto& context) { return run(MatrixJob(context, *shared, settings)); });
    };
    const Command command = group_.add_command(name, summary, "bitloom matrix " + name + " " + example, action);
    arguments_->files.declare(command, inputs);
    return command;
  }

 private:
  Command group_;
  std::shared_ptr<MatrixArguments> arguments_ = std::make_shared<MatrixArguments>();
};

}  // namespace

void add_matrix_commands(Command program) {
  const MatrixGroup group(
      program.add_group("matrix", "Compute with matrix files over GF(2)", "bitloom matrix nullspace h.alist -o g.mtx"));
  MatrixArguments& arguments = group.arguments();

  group.add(
      "info", 1, "Show the shape, density, rank and weight ranges", "h.alist -o h.svg",
      [](const auto& job) { return job.info(); }, Result::text_or_picture);
  group.add("rank", 1, "Print the rank", "h.alist", [](const auto& job) { return job.rank(); }, Result::text);
  group.add("rref", 1, "Reduced row echelon form, zero rows included", "h.mtx -o reduced.mtx",
            [](const auto& job) { return job.rref(); });
  group.add("inverse", 1, "The inverse; exit status 1 if there is none", "a.txt -o inverse.txt",
            [](const auto& job) { return job.inverse(); });
  group.add("transpose", 1, "The transpose", "a.csv --to csv", [](const auto& job) { return job.transpose(); });
  group.add("nullspace", 1, "Rows that are a basis of {x : A x = 0}", "h.alist -o g.npy",
            [](const auto& job) { return job.nullspace(); });
  group
      .add("systematic", 1, "A basis [I | X] of the rows, with the columns reordered", "g.txt --columns order.txt",
           [](const auto& job) { return job.systematic(); })
      .text({"--columns", "FILE", "Write which input column each column is, counting from 0"}, arguments.columns);
  group.add("convert", 1, "The same matrix in another format", "h.alist -o h.npy",
            [](const auto& job) { return job.convert(); });
  group.add("add", 2, "A + B", "a.txt b.txt", [](const auto& job) { return job.add(); });
  group.add("multiply", 2, "A B", "a.npy b.npy -o product.npy", [](const auto& job) { return job.multiply(); });
  group.add("solve", 2, "An X with A X = B; exit status 1 if there is none", "a.txt b.txt -o x.txt",
            [](const auto& job) { return job.solve(); });

  const Command random = group.add("random", 0, "A uniformly random matrix, not for secrets",
                                   "64 64 --seed 1 --invertible", [](const auto& job) { return job.random(); });
  random.number({"ROWS", "", "The number of rows", true}, arguments.rows);
  random.number({"COLS", "", "The number of columns", true}, arguments.cols);
  random.seed(arguments.seed);
  random.flag("--invertible", "Choose among the invertible matrices", arguments.invertible);
}

}  // namespace cli

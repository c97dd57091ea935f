// The files of a matrix command: the options that name them, and reading and writing as those ask.
#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include <bitloom/matrix.hpp>

#include "command.hpp"
#include "limit.hpp"
#include "report.hpp"
#include "spaces.hpp"

namespace cli {

/// What a command writes to -o.
enum class Result : std::uint8_t { matrix, text, text_or_picture };

class MatrixFiles {
 public:
  /// Declares `inputs` file arguments, at most two, and the options of all matrix commands.
  void declare(Command command, int inputs);

  /// Refuses options that contradict each other, before any work is done.
  void check(const Settings& settings, Result result) const;

  template <class Space>
  bitloom::Matrix<Space> read(int input) const {
    if constexpr (std::is_same_v<Space, Cpu>) {
      return read_on_host(input);
    } else {
      return bitloom::to_space<Space>(read_on_host(input));
    }
  }

  /// Writes a result. With --json, `facts` are printed too.
  template <class Space>
  void write(const bitloom::Matrix<Space>& a, const Settings& settings, Report facts = {}) const {
    if constexpr (std::is_same_v<Space, Cpu>) {
      write_from_host(a, settings, std::move(facts));
    } else {
      write_from_host(bitloom::to_host(a), settings, std::move(facts));
    }
  }

  /// Writes a result that is not a matrix.
  void write_text(const std::string& text) const;

  /// Holds a result to the same limit as the inputs.
  void require_room(bitloom::Index rows, bitloom::Index cols) const;
  /// Likewise for `count` items of `bytes_each`, which the message calls `what`.
  void require_room(const std::string& what, bitloom::Index count, bitloom::Index bytes_each) const;
  bool has_room(bitloom::Index rows, bitloom::Index cols) const;

  const std::string& output() const { return output_; }
  bool wants_picture() const;
  /// Also prints `report`, unless the picture goes to standard output.
  void draw(const bitloom::HostMatrix& a, const std::string& report) const;

 private:
  bitloom::HostMatrix read_on_host(int input) const;
  void write_from_host(const bitloom::HostMatrix& a, const Settings& settings, Report facts) const;
  void save(const bitloom::HostMatrix& a, const std::string& report) const;
  bitloom::MatrixFormat output_format() const;
  void check_text_output(const Settings& settings) const;

  std::string inputs_[2];
  std::string output_ = "-";
  std::string from_;
  std::string header_;
  std::string to_;
  bool rows_first_ = false;
  bitloom::Index max_bytes_ = default_max_bytes();
};

}  // namespace cli

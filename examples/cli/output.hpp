// A file that appears whole or not at all, or standard output for "-".
#pragma once

#include <iostream>
#include <memory>
#include <string>

#include <bitloom/io/output_file.hpp>

namespace cli {

class Output {
 public:
  explicit Output(const std::string& path)
      : file_(path == "-" ? nullptr : std::make_unique<bitloom::detail::OutputFile>(path)) {}

  std::ostream& stream() { return file_ ? file_->stream() : std::cout; }

  void flush() {
    if (file_) file_->flush();
  }

  void commit() {
    if (file_) file_->commit();
  }

 private:
  std::unique_ptr<bitloom::detail::OutputFile> file_;
};

}  // namespace cli

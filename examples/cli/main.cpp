// The bitloom program. docs/program.md is the manual.
#include <csignal>
#include <exception>
#include <iostream>
#include <new>

#include "commands.hpp"
#include "output.hpp"

namespace {

cli::Status run(int argc, const char* const* argv) {
  cli::CommandLine line("bitloom", bitloom::version, "Linear algebra over GF(2) and code-based cryptography",
                        "bitloom matrix rank code.alist");
  cli::add_info_command(line.root());
  cli::add_demo_command(line.root());
  cli::add_schemes_command(line.root());
  cli::add_matrix_commands(line.root());
  cli::add_roundtrip_commands(line.root());
  cli::add_keygen_command(line.root());
  cli::add_exchange_commands(line.root());
  cli::add_encryption_commands(line.root());
  cli::add_signature_commands(line.root());
  cli::add_kat_command(line.root());
  cli::add_estimate_command(line.root());
  cli::add_dfr_command(line.root());

  const cli::Action action = line.parse(argc, argv);
  const cli::Status status = action ? action(line.settings()) : cli::Status::done;
  cli::flush_standard_output();
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  // Meeting a file-size limit must be an error with a message, not a signal.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return static_cast<int>(run(argc, argv));
  } catch (const std::bad_alloc&) {
    std::cerr << "error: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
  }
  return static_cast<int>(cli::Status::bad_input);
}

// All the libFuzzer targets in one program, since each unit pays for Kokkos's headers: fuzz --target=NAME FOLDER.
#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>

#include "encrypted_files.hpp"
#include "key_files.hpp"
#include "matrix_files.hpp"
#include "target.hpp"

namespace bitloom::fuzz {
namespace {

using enum MatrixFormat;

constexpr Target targets[] = {
    {"text", matrix_seeds<text, csv>, read_matrix_file<text>},
    {"mtx", matrix_seeds<matrix_market>, read_matrix_file<matrix_market>},
    {"alist", matrix_seeds<alist>, read_matrix_file<alist>},
    {"npy", matrix_seeds<npy>, read_matrix_file<npy>},
    {"pbm", matrix_seeds<pbm, plain_pbm>, read_matrix_file<pbm>},
    {"key", key_seeds, read_key_file},
    {"encrypted", encrypted_seeds, read_encrypted_file},
};

const Target* chosen = nullptr;

void choose_target(std::span<char*> arguments) {
  for (const Target& target : targets) {
    if (arguments.size() > 2 && arguments[1] == "--target=" + std::string(target.name)) chosen = &target;
  }
  if (chosen != nullptr) return;
  std::cerr << "usage: fuzz --target=NAME FOLDER|FILE [libFuzzer's options]\nThe targets are:";
  for (const Target& target : targets) std::cerr << ' ' << target.name;
  std::cerr << '\n';
  std::exit(2);
}

void seed_if_new(const std::filesystem::path& folder) {
  if (std::filesystem::exists(folder)) return;
  std::filesystem::create_directories(folder);
  int number = 0;
  for (const std::string& file : chosen->seeds()) {
    std::ofstream(folder / ("seed-" + std::to_string(number++)), std::ios::binary) << file;
  }
}

}  // namespace
}  // namespace bitloom::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  bitloom::fuzz::choose_target({*argv, static_cast<std::size_t>(*argc)});
  Kokkos::initialize(Kokkos::InitializationSettings().set_num_threads(1).set_disable_warnings(true));
  std::atexit([] { Kokkos::finalize(); });
  bitloom::fuzz::seed_if_new((*argv)[2]);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  bitloom::fuzz::chosen->read({data, data + size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)

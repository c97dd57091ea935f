// Where a path that is about to be written leads.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <system_error>

#include <bitloom/io/errors.hpp>
#include <bitloom/io/tokens.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

struct Destination {
  /// Absolute and past all links, unless it stands for a descriptor. The file need not exist.
  std::filesystem::path path;
  /// It stands for a file that some process holds open, as /dev/stdout does.
  bool held_open = false;
  /// The descriptor, if that process is this one.
  std::optional<int> descriptor;
};

/// Follows links one at a time: the last may dangle, and a descriptor's link must not be followed to its file.
inline Destination destination_of(const std::filesystem::path& name) try {
  namespace fs = std::filesystem;
  constexpr int most_links = 40;
  fs::path path = fs::absolute(name);
  for (int links = 0; links <= most_links; ++links) {
    const fs::path folder = fs::canonical(path.parent_path());
    path = folder / path.filename();
    if (folder == "/dev/fd" || (folder.string().starts_with("/proc/") && folder.filename() == "fd")) {
      const bool ours = folder == "/dev/fd" || folder.string().starts_with(fs::canonical("/proc/self").string() + '/');
      if (!fs::exists(path)) throw FileError("cannot write " + name.string() + ": the descriptor is not open");
      return {path, true, ours ? parse_number<int>(path.filename().string()) : std::nullopt};
    }
    if (!fs::is_symlink(path)) return {path, false, std::nullopt};
    path = folder / fs::read_symlink(path);
  }
  throw FileError("cannot write " + name.string() + ": its symbolic links form a loop");
} catch (const std::filesystem::filesystem_error& error) {
  throw FileError("cannot write " + name.string() + ": " + error.code().message());
}

}  // namespace bitloom::inline BITLOOM_ISA::detail

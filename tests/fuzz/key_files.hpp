// The fuzz target for key files.
#pragma once

#include <fstream>
#include <iterator>
#include <string>
#include <sys/mman.h>
#include <unistd.h>

#include <bitloom/ed25519.hpp>
#include <bitloom/envelope.hpp>
#include <bitloom/mceliece/parameters.hpp>

#include "target.hpp"

namespace bitloom::fuzz {

/// A path, for the calls that take one, to a file in memory. It is valid until the next call.
inline std::string path_holding(const std::string& content) {
  static const int descriptor = memfd_create("fuzz", 0);
  require(ftruncate(descriptor, 0) == 0 && pwrite(descriptor, content.data(), content.size(), 0) == std::ssize(content),
          "the input fits in memory");
  return "/proc/self/fd/" + std::to_string(descriptor);
}

inline Files key_seeds() {
  Files files;
  for (const char* name : {"envelope/version-1.sec", "envelope/qc-mdpc-version-1.pub", "envelope/qc-mdpc-version-1.sec",
                           "envelope/ed25519-version-1.sec", "olsc/version-1.pub", "olsc/version-1.sec"}) {
    std::ifstream in(std::string(TEST_FOLDER) + name, std::ios::binary);
    files.emplace_back(std::istreambuf_iterator<char>(in), std::istreambuf_iterator<char>());
    require(!files.back().empty(), "the sample keys are in the source tree");
  }
  return files;
}

/// No search finds a checksum, so this lets a changed key reach the checks behind it.
inline std::string with_true_checksum(std::string file) {
  if (file.size() < detail::key_checksum_bytes) return file;
  file.resize(file.size() - detail::key_checksum_bytes);
  const auto checksum = Sha256().absorb(file).digest();
  return file.append(checksum.begin(), checksum.end());
}

template <class Key>
void load_or_refuse(const std::string& path, const std::string& file) {
  try {
    const Key key = load_key<Key>(path);
    const auto bytes = key.bytes();
    const std::string body(bytes.begin(), bytes.end());
    require(file.size() == detail::key_header_bytes + body.size() + detail::key_checksum_bytes &&
                file.compare(detail::key_header_bytes, body.size(), body) == 0,
            "a key has the bytes of its file");
  } catch (const FormatError& error) {
    require(std::string_view(error.what()).starts_with(path), "an error names its file");
  }
}

inline void read_key_file(const std::string& given) {
  for (const std::string& file : {given, with_true_checksum(given)}) {
    const std::string path = path_holding(file);
    load_or_refuse<SecretKey<mceliece::P348864>>(path, file);
    load_or_refuse<Ed25519<>::SecretKey>(path, file);
    load_or_refuse<qc_mdpc::PublicKey>(path, file);
    load_or_refuse<qc_mdpc::SecretKey>(path, file);
    load_or_refuse<olsc::PublicKey<detail::Host>>(path, file);
    load_or_refuse<olsc::SecretKey<detail::Host>>(path, file);
  }
}

}  // namespace bitloom::fuzz

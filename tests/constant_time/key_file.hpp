// Loads a secret key from a file. MemorySanitizer cannot follow the standard library's paths and strings.
#pragma once

#include "constant_time/marks.hpp"

#ifndef BITLOOM_TEST_MEMORY_SANITIZER
#include <algorithm>
#include <unistd.h>

#include <bitloom/envelope/key_file.hpp>
#include <bitloom/mceliece/parameters.hpp>

namespace bitloom::test {

// The linker sends the library's calls of read() to the second.
ssize_t plain_read(int descriptor, void* buffer, std::size_t bytes) asm("__real_read");
ssize_t marking_read(int descriptor, void* buffer, std::size_t bytes) asm("__wrap_read");

/// All that follows a key file's header is secret.
[[gnu::used]] inline ssize_t marking_read(int descriptor, void* buffer, std::size_t bytes) {
  const ssize_t header = std::max<ssize_t>(ssize_t{detail::key_header_bytes} - lseek(descriptor, 0, SEEK_CUR), 0);
  const ssize_t count = plain_read(descriptor, buffer, bytes);
  if (count > header) mark_secret(static_cast<char*>(buffer) + header, count - header);
  return count;
}

inline void check_key_file() { require_secret(load_key<SecretKey<mceliece::P348864>>(SECRET_KEY_SAMPLE).bytes()); }

}  // namespace bitloom::test
#endif

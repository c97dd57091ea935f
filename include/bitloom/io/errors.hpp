// The exceptions of reading and writing files.
#pragma once

#include <cerrno>
#include <string>
#include <system_error>

#include <bitloom/core/errors.hpp>

namespace bitloom::inline BITLOOM_ISA {

/// A file or stream cannot be opened, read or written. The message names it.
class FileError : public Error {
 public:
  using Error::Error;
};

/// The content is not the matrix or the key that was asked for. The message is "FILE:LINE: cause", without a line for
/// binary data.
class FormatError : public FileError {
 public:
  using FileError::FileError;
};

namespace detail {

/// Why the last system call failed. Streams keep no cause of their own.
inline std::string system_cause() { return errno == 0 ? "the stream failed" : std::generic_category().message(errno); }

}  // namespace detail
}  // namespace bitloom::inline BITLOOM_ISA

// Checks both the type of an exception and what its message names.
#pragma once

#include <exception>
#include <initializer_list>
#include <string>
#include <string_view>

#include "support/bits.hpp"

namespace bitloom::test {

/// Whether call() throws an `Expected` whose message holds each of the `phrases`.
template <class Expected, class Call>
Verdict refuses(const Call& call, std::initializer_list<std::string_view> phrases) {
  try {
    call();
  } catch (const Expected& error) {
    const std::string message = error.what();
    for (const std::string_view phrase : phrases) {
      if (message.find(phrase) == std::string::npos) return {'"' + message + "\" lacks \"" + std::string(phrase) + '"'};
    }
    return {};
  } catch (const std::exception& error) {
    return {std::string("another type of exception: ") + error.what()};
  }
  return {"nothing was thrown"};
}

}  // namespace bitloom::test

/// CHECK_REFUSES(ShapeError, a * b, "2x3", "4x5").
#define CHECK_REFUSES(Expected, expression, ...) \
  CHECK(::bitloom::test::refuses<Expected>([&] { static_cast<void>(expression); }, {__VA_ARGS__}))

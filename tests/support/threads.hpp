// Threads with a chosen stack, which std::thread does not offer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <pthread.h>
#include <span>
#include <system_error>
#include <utility>

namespace bitloom::test {

/// The stack that a single call may need. AddressSanitizer gives every variable a place of its own, and a margin.
#ifdef __SANITIZE_ADDRESS__
inline constexpr std::size_t small_stack_bytes = std::size_t{1024} * 1024;
#else
inline constexpr std::size_t small_stack_bytes = std::size_t{128} * 1024;
#endif

/// Runs `body` on a small stack, or on the given one, and joins on destruction. An overflow ends the program.
class SmallThread {
 public:
  explicit SmallThread(std::function<void()> body, std::span<std::uint8_t> stack = {}) : body_(std::move(body)) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    int error = stack.empty() ? pthread_attr_setstacksize(&attributes, small_stack_bytes)
                              : pthread_attr_setstack(&attributes, stack.data(), stack.size());
    // A large frame could step over a guard of one page.
    if (error == 0) error = pthread_attr_setguardsize(&attributes, 8 * small_stack_bytes);
    if (error == 0) error = pthread_create(&thread_, &attributes, run, this);
    pthread_attr_destroy(&attributes);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
  }

  SmallThread(const SmallThread&) = delete;
  SmallThread& operator=(const SmallThread&) = delete;
  SmallThread(SmallThread&&) = delete;
  SmallThread& operator=(SmallThread&&) = delete;
  ~SmallThread() { pthread_join(thread_, nullptr); }

 private:
  static void* run(void* self) {
    static_cast<SmallThread*>(self)->body_();
    return nullptr;
  }

  std::function<void()> body_;
  pthread_t thread_{};
};

}  // namespace bitloom::test

// Compiled for the oldest processor, and run before any other code of the program, which would die by a signal.
#include <cstdio>
#include <cstdlib>

#ifdef __aarch64__
#include <sys/auxv.h>
#endif

#include "instructions.hpp"

namespace {

struct Instruction {
  const char* name;
  int present;
};

// It uses no inline function, of which the linker might keep another unit's copy.
[[gnu::constructor(101)]] void require_instructions() {
#if defined(__aarch64__)
  constexpr unsigned long both = HWCAP_AES | HWCAP_PMULL;
  const Instruction instructions[] = {{"aes pmull", (getauxval(AT_HWCAP) & both) == both}};
#else
  __builtin_cpu_init();
#define BITLOOM_ASK(macro, name) {name, __builtin_cpu_supports(name)},
  const Instruction instructions[] = {BITLOOM_INSTRUCTIONS(BITLOOM_ASK)};
#endif
  const bool* needed = machine::needed;
  int missing = 0;
  for (const Instruction& instruction : instructions) {
    if (!*needed++ || instruction.present != 0) continue;
    if (missing++ == 0) std::fputs("error: this program was built for another processor; this one lacks", stderr);
    std::fprintf(stderr, " %s", instruction.name);
  }
  if (missing == 0) return;
  std::fputs("\nhint: build it on this machine, or with a lower BITLOOM_MARCH\n", stderr);
  std::_Exit(2);
}

}  // namespace

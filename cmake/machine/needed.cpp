// Compiled with the program's own flags. It holds no code, which might use them.
#include "instructions.hpp"

#define BITLOOM_TEXT(value) #value
// A macro that is not defined stays its own name.
#define BITLOOM_IS_DEFINED(macro, name) BITLOOM_TEXT(macro)[0] == '1',

#ifdef __aarch64__
constinit const bool machine::needed[] = {BITLOOM_IS_DEFINED(__ARM_FEATURE_AES, "aes")};
#else
constinit const bool machine::needed[] = {BITLOOM_INSTRUCTIONS(BITLOOM_IS_DEFINED)};
#endif

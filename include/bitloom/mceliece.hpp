// Classic McEliece. This code has not been audited, and the scheme's security levels are in doubt: docs/security.md.
#pragma once

#include <bitloom/kem.hpp>
#include <bitloom/mceliece/parameters.hpp>
#include <bitloom/mceliece/scheme.hpp>

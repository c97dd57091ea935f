// BIKE. A key pair is for one use, and this code has not been audited: docs/security.md.
#pragma once

#include <bitloom/bike/parameters.hpp>
#include <bitloom/bike/scheme.hpp>
#include <bitloom/kem.hpp>

// Ed25519 and X25519. docs/ciphers.md describes them.
#pragma once

#include <bitloom/ed25519/scheme.hpp>
#include <bitloom/ed25519/x25519.hpp>

// The types that all key-encapsulation mechanisms share, and the concept that they satisfy.
#pragma once

#include <bitloom/kem/batch.hpp>
#include <bitloom/kem/bytes.hpp>
#include <bitloom/kem/concept.hpp>

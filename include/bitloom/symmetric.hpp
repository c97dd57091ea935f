// Hash functions and the generators made from them.
#pragma once

#include <bitloom/symmetric/seeded_random.hpp>
#include <bitloom/symmetric/sha256.hpp>
#include <bitloom/symmetric/shake.hpp>

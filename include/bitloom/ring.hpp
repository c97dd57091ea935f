// Polynomials modulo x^r - 1.
#pragma once

#include <bitloom/algebra/ring.hpp>
#include <bitloom/matrix.hpp>

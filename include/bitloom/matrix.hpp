// Dense matrices over GF(2). docs/matrices.md is the guide.
//
// Each operation has a one-line form, which allocates its result, runs on the default instance and is finished when it
// returns; and a form that takes the caller's Context first and the output last. Shapes that do not fit throw
// ShapeError, and an output that overlaps an input throws ArgumentError unless the call is documented as in place.
#pragma once

#include <bitloom/matrix/arithmetic.hpp>
#include <bitloom/matrix/batch.hpp>
#include <bitloom/matrix/batch_algebra.hpp>
#include <bitloom/matrix/column_orders.hpp>
#include <bitloom/matrix/compare.hpp>
#include <bitloom/matrix/constant_time.hpp>
#include <bitloom/matrix/construct.hpp>
#include <bitloom/matrix/copy.hpp>
#include <bitloom/matrix/echelon.hpp>
#include <bitloom/matrix/factorization.hpp>
#include <bitloom/matrix/matrix.hpp>
#include <bitloom/matrix/packed.hpp>
#include <bitloom/matrix/ple.hpp>
#include <bitloom/matrix/positions.hpp>
#include <bitloom/matrix/power.hpp>
#include <bitloom/matrix/rearrange.hpp>
#include <bitloom/matrix/row_space.hpp>
#include <bitloom/matrix/small_matrix.hpp>
#include <bitloom/matrix/solve.hpp>

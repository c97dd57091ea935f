// Everything that a test of matrices needs.
#pragma once

#include <ostream>

#include <bitloom/matrix.hpp>

#include "support/backends.hpp"
#include "support/freivalds.hpp"
#include "support/generators.hpp"
#include "support/oracle.hpp"
#include "support/refusal.hpp"
#include "support/spaces.hpp"
#include "support/window.hpp"

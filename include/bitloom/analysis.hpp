// What code parameters are worth. docs/estimates.md is the guide.
#pragma once

#include <bitloom/analysis/estimate.hpp>

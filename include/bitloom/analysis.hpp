// What code parameters are worth. docs/estimates.md and docs/failure-rates.md are the guides.
#pragma once

#include <bitloom/analysis/estimate.hpp>
#include <bitloom/analysis/failure_rates.hpp>
#include <bitloom/analysis/interval.hpp>

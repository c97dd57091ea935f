// Key files.
#pragma once

#include <bitloom/envelope/key_file.hpp>
#include <bitloom/envelope/qc_mdpc_keys.hpp>

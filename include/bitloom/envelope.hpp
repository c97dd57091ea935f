// Key files.
#pragma once

#include <bitloom/envelope/key_file.hpp>

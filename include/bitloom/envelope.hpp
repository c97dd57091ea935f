// Key files.
#pragma once

#include <bitloom/envelope/key_file.hpp>
#include <bitloom/envelope/textbook_keys.hpp>

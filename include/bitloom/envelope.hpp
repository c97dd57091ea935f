// Key files, hybrid KEMs and encrypted files. docs/encryption.md describes the last two.
#pragma once

#include <bitloom/envelope/encryption.hpp>
#include <bitloom/envelope/hybrid.hpp>
#include <bitloom/envelope/key_file.hpp>
#include <bitloom/envelope/textbook_keys.hpp>

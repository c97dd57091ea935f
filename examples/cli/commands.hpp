// The groups of commands. Each has a file of its own.
#pragma once

#include "command.hpp"

namespace cli {

void add_info_command(Command program);
void add_demo_command(Command program);
void add_matrix_commands(Command program);
void add_roundtrip_commands(Command program);
void add_schemes_command(Command program);
void add_keygen_command(Command program);
void add_exchange_commands(Command program);
void add_encryption_commands(Command program);
void add_signature_commands(Command program);
void add_kat_command(Command program);
void add_estimate_command(Command program);
void add_dfr_command(Command program);

}  // namespace cli

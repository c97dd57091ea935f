// The groups of commands. Each has a file of its own.
#pragma once

#include "command.hpp"

namespace cli {

void add_info_command(Command program);
void add_demo_command(Command program);
void add_matrix_commands(Command program);
void add_roundtrip_commands(Command program);

}  // namespace cli

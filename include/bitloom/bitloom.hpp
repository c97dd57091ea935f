// All of bitloom. Each topic's own header compiles faster.
#pragma once

#include <bitloom/matrix.hpp>

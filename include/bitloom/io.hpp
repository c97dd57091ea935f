// Matrix files: 0/1 text, CSV, Matrix Market, alist, NumPy and PBM. docs/file-formats.md is the guide.
#pragma once

#include <bitloom/io/errors.hpp>
#include <bitloom/io/options.hpp>
#include <bitloom/io/read.hpp>
#include <bitloom/io/write.hpp>

// All of bitloom. Each topic's own header compiles faster.
#pragma once

#include <bitloom/analysis.hpp>
#include <bitloom/bike.hpp>
#include <bitloom/ed25519.hpp>
#include <bitloom/envelope.hpp>
#include <bitloom/io.hpp>
#include <bitloom/matrix.hpp>
#include <bitloom/mceliece.hpp>
#include <bitloom/olsc.hpp>
#include <bitloom/qc_mdpc.hpp>
#include <bitloom/ring.hpp>
#include <bitloom/symmetric.hpp>

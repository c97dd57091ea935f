#include <algorithm>
#include <limits>
#include <string>
#include <string_view>

#include "qc_mdpc/scheme.hpp"

namespace bitloom::test {
namespace {

Indices block_weights(const Parameters& parameters) {
  Indices weights;
  for (Index block = 0; block < parameters.blocks(); ++block) weights.push_back(parameters.block_weight(block));
  return weights;
}

}  // namespace

TEST_CASE("the sizes of a message and a ciphertext") {
  constexpr Parameters parameters(3, 3593, 153, 53);
  CHECK(parameters.message_bits() == 7186);
  CHECK(parameters.ciphertext_bits() == 10779);
}

TEST_CASE("the weight is shared among the blocks so that the last is odd") {
  CHECK(same(block_weights({2, 4801, 90, 84}), {45, 45}));
  CHECK(same(block_weights({2, 2000, 120, 10}), {59, 61}));
  CHECK(same(block_weights({2, 24000, 60, 20}), {29, 31}));
  CHECK(same(block_weights({4, 101, 23, 1}), {6, 6, 6, 5}));
  CHECK(same(block_weights({4, 101, 26, 1}), {6, 7, 6, 7}));
}

TEST_CASE("parameters are accepted exactly when every block's weight is in 1..p-1") {
  for (Index blocks = 2; blocks <= 6; ++blocks) {
    for (Index size = 2; size <= 7; ++size) {
      for (Index total = 0; total <= blocks * size; ++total) {
        INFO(blocks, " blocks of size ", size, " and weight ", total);
        Indices weights(blocks);
        for (Index one = 0; one < total; ++one) ++weights[one % blocks];
        if (weights.back() % 2 == 0) {
          --weights.front();
          ++weights.back();
        }
        if (std::all_of(weights.begin(), weights.end(), [&](Index ones) { return ones >= 1 && ones < size; })) {
          CHECK(same(block_weights({blocks, size, total, 1}), weights));
        } else {
          CHECK_REFUSES(ArgumentError, Parameters(blocks, size, total, 1), "weight");
        }
      }
    }
  }
}

TEST_CASE("impossible parameters are refused, with the reason") {
  constexpr Index most = std::numeric_limits<Index>::max();
  CHECK_REFUSES(ArgumentError, Parameters(1, 4801, 90, 84), "(1, 4801, 90, 84)", "at least 2 blocks");
  CHECK_REFUSES(ArgumentError, Parameters(2, 1, 2, 1), "block size must be at least 2");
  CHECK_REFUSES(ArgumentError, Parameters(2, Index{1} << 30, 90, 84), "fewer than 2^31 bits");
  CHECK_REFUSES(ArgumentError, Parameters(most, most, 90, 84), "fewer than 2^31 bits");
  CHECK_REFUSES(ArgumentError, Parameters(3, 101, -5, 1), "each block at least 1");
  CHECK_REFUSES(ArgumentError, Parameters(2, 101, 200, 1), "block 1 would have weight 101", "1..100");
  CHECK_REFUSES(ArgumentError, Parameters(2, 101, most, 1), "block 0", "1..100");
  CHECK_REFUSES(ArgumentError, Parameters(2, 101, 10, 0), "errors", "1..201");
  CHECK_REFUSES(ArgumentError, Parameters(2, 101, 10, 202), "errors", "1..201");
  CHECK(Parameters(2, 101, 10, 201).errors() == 201);
}

TEST_CASE("parameters by name, in either letter case") {
  const auto spelt_out = [](std::string_view name) { return qc_mdpc::parameters_named(name).name(); };
  CHECK(spelt_out("QC-MDPC-80-2") == "QC-MDPC-2-4801-90-84");
  CHECK(spelt_out("qc-mdpc-128-3") == "QC-MDPC-3-7433-243-85");
  CHECK(spelt_out("Qc-Mdpc-256-4") == "QC-MDPC-4-20483-644-137");
  CHECK(spelt_out("qc-mdpc-2-2000-120-10") == "QC-MDPC-2-2000-120-10");
  for (const qc_mdpc::NamedParameters& set : qc_mdpc::standard_sets) {
    INFO(std::string(set.name));
    CHECK(set.name.back() - '0' == set.parameters.blocks());
    CHECK((qc_mdpc::parameters_named(set.name) == set.parameters));
    CHECK((qc_mdpc::parameters_named(set.parameters.name()) == set.parameters));
  }
}

TEST_CASE("another name is refused with a hint, and impossible numbers with the reason") {
  for (const std::string_view name :
       {"", "BIKE-L1", "QC-MDPC", "QC-MDPC-", "QC-MDPC-80-5", "QC-MDPC-2-101-10", "QC-MDPC-2-101-10-",
        "QC-MDPC-2-101-10-2-1", "QC-MDPC-2-101-10-2 ", "QC-MDPC2-101-10-2", "QC-MDPC-2-+101-10-2", "QC-MDPC-2-x-10-2",
        "QC-MDPC-2-99999999999999999999-10-2"}) {
    CHECK_REFUSES(ArgumentError, qc_mdpc::parameters_named(name), name, "names no QC-MDPC", "hint");
  }
  CHECK_REFUSES(ArgumentError, qc_mdpc::parameters_named("QC-MDPC-1-101-10-2"), "at least 2 blocks");
  CHECK_REFUSES(ArgumentError, qc_mdpc::parameters_named("QC-MDPC-2-101-10--2"), "errors must be in");
}

}  // namespace bitloom::test

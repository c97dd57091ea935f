#include <algorithm>
#include <optional>

#include "qc_mdpc/scheme.hpp"

namespace bitloom::test {
namespace {

struct Decoding {
  std::optional<Bits> error;
  Index attempts;
};

/// The decoder of docs/qc-mdpc.md, one position and one check at a time.
class PlainDecoder {
 public:
  PlainDecoder(const Parameters& parameters, const Bits& parity_check) : parameters_(parameters), model_(parameters) {
    const Bits columns = oracle::transpose(parity_check);
    for (Index position = 0; position < columns.rows(); ++position) checks_.push_back(ones_in(columns, position));
  }

  Decoding decode(const Bits& received) const {
    for (Index attempt = 0; attempt < 4; ++attempt) {
      Bits syndrome(1, parameters_.block_size());
      for (const Index position : ones_in(received)) add_column(position, syndrome);
      Bits error(1, received.cols());
      Index idle_passes = 0;
      for (int pass = 0; pass < 30 && oracle::weight(syndrome) != 0; ++pass) {
        const Indices flips = suspects(syndrome, attempt, idle_passes);
        idle_passes = flips.empty() ? idle_passes + 1 : 0;
        for (const Index position : flips) {
          error.flip(0, position);
          add_column(position, syndrome);
        }
      }
      if (oracle::weight(syndrome) != 0) continue;
      return {oracle::weight(error) <= parameters_.errors() ? std::optional(error) : std::nullopt, attempt + 1};
    }
    return {std::nullopt, 4};
  }

 private:
  void add_column(Index position, Bits& syndrome) const {
    for (const Index check : checks_[position]) syndrome.flip(0, check);
  }

  Indices suspects(const Bits& syndrome, Index attempt, Index idle_passes) const {
    const Index size = parameters_.block_size();
    Indices found;
    for (Index block = 0; block < parameters_.blocks(); ++block) {
      const Index checks = parameters_.block_weight(block);
      const Index base = model_.threshold(checks, oracle::weight(syndrome));
      const Index threshold = std::max(std::min(base + attempt, checks) - idle_passes, checks / 2 + 1);
      for (Index position = block * size; position < (block + 1) * size; ++position) {
        Index failed = 0;
        for (const Index check : checks_[position]) failed += syndrome.get(0, check) ? 1 : 0;
        if (failed >= threshold) found.push_back(position);
      }
    }
    return found;
  }

  Parameters parameters_;
  detail::mdpc::ThresholdModel model_;
  std::vector<Indices> checks_;
};

}  // namespace

TEST_CASE_TEMPLATE("at the edge of its power, the decoder fails on just the errors that the plain one does", Space,
                   BITLOOM_TEST_SPACES) {
  Context<Space> context;
  SeededRandom key_random(1);
  Random random;
  Index at_once = 0;
  Index on_retrying = 0;
  Index failed = 0;
  for (const Parameters& parameters : {Parameters(2, 587, 30, 28), {3, 512, 40, 22}}) {
    const auto keys = DenseQcMdpc<Space>::generate_keys(context, parameters, key_random);
    const PlainDecoder plain(parameters, bits_of(keys.secret_key.parity_check()));
    for (int trial = 0; trial < 20; ++trial) {
      INFO(text_of(parameters), ", trial ", trial);
      // An error alone is a ciphertext of the zero message.
      const Bits received = random_row_of_weight(random, parameters.ciphertext_bits(), parameters.errors());
      const Decoding expected = plain.decode(received);
      const Bits before = random.matrix(1, parameters.message_bits());
      const Window<Space> message(before);
      soil_workspace(context);
      CHECK(DenseQcMdpc<Space>::decrypt(context, keys.secret_key, Window<Space>(received), message) ==
            expected.error.has_value());
      if (expected.error) {
        CHECK(message.holds(oracle::block(oracle::sum(received, *expected.error), 0, 0, 1, before.cols())));
        ++(expected.attempts == 1 ? at_once : on_retrying);
      } else {
        CHECK(message.holds(before));
        ++failed;
      }
    }
  }
  CHECK(at_once >= 3);
  CHECK(on_retrying >= 3);
  CHECK(failed >= 3);
}

TEST_CASE_TEMPLATE("an error of weight up to t is corrected, and a heavier one gives no message", Space,
                   BITLOOM_TEST_SPACES) {
  const Parameters parameters(2, 1201, 42, 6);
  SeededRandom key_random(1);
  const auto keys = DenseQcMdpc<Space>::generate_keys(parameters, key_random);
  Random random;
  // With 7 errors the syndrome still reaches zero; with 1201 it never does.
  for (const Index errors : {0, 1, 6, 7, 1201}) {
    CAPTURE(errors);
    const Window<Space> received(random_row_of_weight(random, parameters.ciphertext_bits(), errors));
    const auto message = DenseQcMdpc<Space>::decrypt(keys.secret_key, received);
    CHECK(message.has_value() == (errors <= 6));
    if (message) CHECK(same(*message, Bits(1, parameters.message_bits())));
  }
}

}  // namespace bitloom::test

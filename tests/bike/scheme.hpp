// The three levels behind one interface on bytes.
#pragma once

#include <functional>

#include <bitloom/bike.hpp>

#include "bike/reference.hpp"
#include "kem/any_kem.hpp"

namespace bitloom::test {

using AnyLevel = AnyKem<LevelFacts>;

template <class Level, class Space>
using LevelOn = TestedKem<LevelFacts, Bike<Level, Space>>;

using LevelCheck = std::function<void(const AnyLevel&)>;

template <class Space>
void for_each_level(Context<Space>& context, const LevelCheck& check) {
  for_kems<LevelOn<bike::L1, Space>, LevelOn<bike::L3, Space>, LevelOn<bike::L5, Space>>(context, check);
}

inline void for_each_level(const LevelCheck& check) {
  Context<detail::Host> context;
  for_each_level(context, check);
}

/// Each way of decapsulating must give the secrets in `all`.
inline void check_decapsulations(const AnyLevel& scheme, const Keys& keys, const Sent& all) {
  CHECK(same("plain key", scheme.decapsulate(keys, all.ciphertext, false), all.secret));
  CHECK(same("prepared key", scheme.decapsulate(keys, all.ciphertext, true), all.secret));
  const Received batch = scheme.decapsulate_batch(keys, all.ciphertext);
  CHECK(same("batch", batch.secrets, all.secret));
  CHECK(batch.malformed.empty());
}

}  // namespace bitloom::test

// The ten sets behind one interface on bytes.
#pragma once

#include <functional>

#include <bitloom/mceliece.hpp>

#include "kem/any_kem.hpp"
#include "mceliece/reference.hpp"

namespace bitloom::test {

using Scheme = AnyKem<Facts>;

template <class Parameters, class Space>
using SchemeOn = TestedKem<Facts, ClassicMcEliece<Parameters, Space>>;

using SetCheck = std::function<void(const Scheme&)>;

template <class... Sets, class Space>
void for_sets(Context<Space>& context, const SetCheck& check) {
  for_kems<SchemeOn<Sets, Space>...>(context, check);
}

template <class Space>
void for_each_set(Context<Space>& context, const SetCheck& check) {
  using namespace mceliece;
  for_sets<P348864, P348864f, P460896, P460896f, P6688128, P6688128f, P6960119, P6960119f, P8192128, P8192128f>(context,
                                                                                                                check);
}

inline void for_each_set(const SetCheck& check) {
  Context<detail::Host> context;
  for_each_set(context, check);
}

}  // namespace bitloom::test

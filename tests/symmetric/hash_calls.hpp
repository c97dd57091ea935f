// The batch hashes on plain bytes.
#pragma once

#include <string_view>

#include "symmetric/calls.hpp"

namespace bitloom::test {

/// The lengths of the outputs of the hash with OpenSSL's `name`. SHAKE's vary.
inline Indices output_lengths(std::string_view name, Index count) {
  Indices lengths(count, std::stoi(std::string(name.substr(name.size() - 3))) / 8);
  for (Index i = 0; i < count && name.starts_with("SHAKE"); ++i) lengths[i] = (16 + i * 19) % 400;
  return lengths;
}

template <class Where, class Space>
Bytes run_hash(Context<Space>& context, std::string_view name, const Texts& texts, Index misalignment) {
  const Texts room(output_lengths(name, texts.count()), 1);
  const Placed<Where> placed(texts.bytes, misalignment);
  const Placed<Where> out(room.bytes, misalignment);
  const auto in = placed.messages(texts.offsets);
  if (name == "SHA512") sha512(context, in, out.template items<Digest<512>>());
  if (name == "SHA3-224") sha3<224>(context, in, out.template items<Digest<224>>());
  if (name == "SHA3-256") sha3<256>(context, in, out.template items<Digest<256>>());
  if (name == "SHA3-384") sha3<384>(context, in, out.template items<Digest<384>>());
  if (name == "SHA3-512") sha3<512>(context, in, out.template items<Digest<512>>());
  if (name == "SHAKE128") shake<128>(context, in, out.messages(room.offsets));
  if (name == "SHAKE256") shake<256>(context, in, out.messages(room.offsets));
  return out.bytes();
}

}  // namespace bitloom::test

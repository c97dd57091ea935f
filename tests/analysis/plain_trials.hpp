// The trials of docs/failure-rates.md, one position and one check at a time.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include <bitloom/analysis/campaign.hpp>

#include "bike/facts.hpp"
#include "support/bits.hpp"

namespace bitloom::test::plain {

using Key = std::array<Indices, 2>;

inline Word mix(Word x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

inline Word item(Word stream, Index i) { return mix(stream + static_cast<Word>(i + 1) * 0x9e3779b97f4a7c15); }

inline Indices support(Word stream, Index size, Index weight) {
  std::set<Index> ones;
  for (Index i = 0; std::ssize(ones) < weight; ++i) {
    ones.insert(static_cast<Index>(static_cast<__uint128_t>(item(stream, i)) * size >> 64));
  }
  return {ones.begin(), ones.end()};
}

inline bool has_triple(const Indices& left, const Indices& right, Index r) {
  const bool within = &left == &right;
  Indices counts(r);
  for (const Index a : left) {
    for (const Index b : right) {
      if (within && a <= b) continue;
      if (++counts[within ? std::min(a - b, r - a + b) : (a - b + r) % r] == 3) return true;
    }
  }
  return false;
}

inline Key key_of(const dfr::Campaign& campaign, Index r, Index trial) {
  const Word stream = item(item(item(mix(campaign.seed), r), 0), trial / campaign.errors_per_key);
  const Index w = campaign.weight;
  const Index last = campaign.decoder == dfr::Decoder::threshold ? w / 2 | 1 : w / 2;
  Index draw = 0;
  const bool filtered = campaign.decoder == dfr::Decoder::bgf_model;
  for (Key key;;) {
    for (int b = 0; b < 2; ++b) {
      do {
        key[b] = support(item(stream, draw++), r, b == 0 ? w - last : last);
      } while (filtered && has_triple(key[b], key[b], r));
    }
    if (!filtered || !has_triple(key[0], key[1], r)) return key;
  }
}

inline Indices error_of(const dfr::Campaign& campaign, Index r, Index trial) {
  return support(item(item(item(mix(campaign.seed), r), 1), trial), 2 * r, campaign.errors);
}

/// The threshold of Arpin et al.
inline Index model_threshold(Index r, Index d, Index t, Index syndrome_weight) {
  const auto ways = [](Index n, Index k) {
    long double product = k < 0 || k > n ? 0 : 1;
    for (Index i = 1; i <= k; ++i) product = product * (n - k + i) / i;
    return product;
  };
  const Index n = 2 * r;
  const Index w = 2 * d;
  long double x = 0;
  for (Index l = 1; l <= t; l += 2) x += r * (l - 1) * ways(w, l) * ways(n - w, t - l) / ways(n, t);
  const long double p1 = (syndrome_weight + x) / (t * d);
  const long double p0 = (w * syndrome_weight - x) / ((n - t) * d);
  Index least = 0;
  while (least <= d && t * std::pow(p1, least) * std::pow(1 - p1, d - least) <
                           (n - t) * std::pow(p0, least) * std::pow(1 - p0, d - least)) {
    ++least;
  }
  return least;
}

class Flips {
 public:
  Flips(const Key& key, Index r, const Indices& error) : key_(key), r_(r), syndrome_(r) {
    flip(error);
    estimate_.clear();
  }

  Index syndrome_weight() const { return std::count(syndrome_.begin(), syndrome_.end(), 1); }
  Indices estimate() const { return {estimate_.begin(), estimate_.end()}; }

  Index counter(Index position) const {
    Index count = 0;
    for (const Index one : key_[position / r_]) count += syndrome_[(position + one) % r_];
    return count;
  }

  /// The positions whose counter is in least..end - 1.
  Indices with_counters(Index least, Index end = 1000) const {
    Indices found;
    for (Index position = 0; position < 2 * r_; ++position) {
      const Index count = counter(position);
      if (count >= least && count < end) found.push_back(position);
    }
    return found;
  }

  void flip(const Indices& positions) {
    for (const Index position : positions) {
      if (estimate_.erase(position) == 0) estimate_.insert(position);
      for (const Index one : key_[position / r_]) syndrome_[(position + one) % r_] ^= 1;
    }
  }

 private:
  const Key& key_;
  Index r_;
  Indices syndrome_;
  std::set<Index> estimate_;
};

/// The estimate of the decoder bike or bgf_model.
inline Indices black_gray_flip(const dfr::Campaign& campaign, Index r, const Key& key, const Indices& error) {
  const bool bike = campaign.decoder == dfr::Decoder::bike;
  const LevelFacts level = LevelFacts::named("BIKE-L" + std::to_string(campaign.level));
  const Index d = campaign.weight / 2;
  Flips state(key, r, error);
  const auto threshold = [&] {
    if (!bike) return model_threshold(r, d, campaign.errors, state.syndrome_weight());
    return std::max((level.slope * state.syndrome_weight() + level.intercept) / 100000000, (d + 1) / 2);
  };
  const auto stops = [&] { return !bike && state.syndrome_weight() == 0; };
  if (stops()) return {};
  const Indices black = state.with_counters(threshold());
  const Indices gray = state.with_counters(threshold() - 3, threshold());
  state.flip(black);
  for (Indices marked : {black, gray}) {
    std::erase_if(marked, [&](Index position) { return state.counter(position) < (d + 1) / 2 + (bike ? 1 : 0); });
    state.flip(marked);
  }
  for (int pass = 4; pass <= (bike ? 7 : 9) && !stops(); ++pass) state.flip(state.with_counters(threshold()));
  return state.estimate();
}

/// The estimate of the decoder threshold. `model` is QcMdpc's, which has tests of its own.
template <class Model>
Indices flip_with_retries(const Model& model, Index r, const Key& key, const Indices& error) {
  for (Index attempt = 0;; ++attempt) {
    Flips state(key, r, error);
    Index idle = 0;
    for (int pass = 0; pass < 30 && state.syndrome_weight() != 0; ++pass) {
      Indices flips;
      for (Index b = 0; b < 2; ++b) {
        const Index d = std::ssize(key[b]);
        const Index least =
            std::max(std::min(model.threshold(d, state.syndrome_weight()) + attempt, d) - idle, d / 2 + 1);
        for (Index position = b * r; position < (b + 1) * r; ++position) {
          if (state.counter(position) >= least) flips.push_back(position);
        }
      }
      idle = flips.empty() ? idle + 1 : 0;
      state.flip(flips);
    }
    if (state.syndrome_weight() == 0 || attempt == 3) return state.estimate();
  }
}

}  // namespace bitloom::test::plain

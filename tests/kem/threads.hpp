// Calls to a KEM from many threads at once must give what they give alone.
#pragma once

#include <latch>
#include <list>
#include <thread>
#include <vector>

#include <bitloom/kem.hpp>

#include "kem/items.hpp"
#include "support/spaces.hpp"
#include "support/threads.hpp"

namespace bitloom::test {

/// Makes every kind of single call, with keys of its own and with those that all callers share.
template <class HostCalls>
class Caller {
 public:
  Bytes operator()(std::uint64_t seed) const {
    const Source random = SeededRandom(seed);
    Bytes results;
    append(results, HostCalls::generate_keys(random).secret_key.bytes());
    for (int round = 0; round < 4; ++round) {
      const auto sent = HostCalls::encapsulate(keys_.public_key, random);
      append(results, sent.secret.bytes());
      append(results, HostCalls::decapsulate(keys_.secret_key, sent.ciphertext).bytes());
      append(results, HostCalls::decapsulate(prepared_, sent.ciphertext).bytes());
    }
    return results;
  }

  /// Whether each result is what its index gives as a seed, on this thread alone.
  void check(const std::vector<Bytes>& results) const {
    for (std::size_t i = 0; i < results.size(); ++i) CHECK(same("results", results[i], (*this)(i)));
  }

 private:
  KeyPair<typename HostCalls::parameters> keys_ = HostCalls::generate_keys(SeededRandom(100));
  typename HostCalls::PreparedSecretKey prepared_ = HostCalls::prepare(keys_.secret_key);
};

template <class HostCalls>
void check_small_threads() {
  constexpr int count = 8;
  const Caller<HostCalls> caller;
  std::vector<Bytes> results(count);
  std::latch start(count);
  std::list<SmallThread> threads;
  for (int i = 0; i < count; ++i) {
    threads.emplace_back([&, i] {
      start.arrive_and_wait();
      results[i] = caller(i);
    });
  }
  threads.clear();
  caller.check(results);
}

template <class HostCalls>
void check_parallel_for() {
  constexpr int count = 4;
  const Caller<HostCalls> caller;
  std::vector<Bytes> results(count);
  Kokkos::parallel_for(Kokkos::RangePolicy<detail::Host>(0, count), [&](std::size_t i) { results[i] = caller(i); });
  Kokkos::fence();
  caller.check(results);
}

template <class HostCalls>
void check_shared_resident_keys() {
  Context<detail::Host> shared;
  const auto keys = HostCalls::generate_keys(SeededRandom(100));
  const auto sender = HostCalls::prepare(shared, keys.public_key);
  const auto receiver = HostCalls::prepare(shared, keys.secret_key);
  const auto last_secret = [&](std::uint64_t seed) {
    Context<detail::Host> own;
    const auto sent = HostCalls::encapsulate(own, sender, 20, SeededRandom(seed));
    Bytes secret;
    append(secret, HostCalls::decapsulate(own, receiver, sent.ciphertexts).secrets.get(19).bytes());
    return secret;
  };
  std::vector<Bytes> results(4);
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (std::size_t i = 0; i < results.size(); ++i) threads.emplace_back([&, i] { results[i] = last_secret(i); });
  for (std::thread& thread : threads) thread.join();
  for (std::size_t i = 0; i < results.size(); ++i) CHECK(same("secret", results[i], last_secret(i)));
}

}  // namespace bitloom::test

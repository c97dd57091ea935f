#include <algorithm>
#include <string_view>
#include <utility>

#include "qc_mdpc/scheme.hpp"

namespace bitloom::test {
namespace {

template <class Space>
bool all_zero(const Word* words, Index count) {
  const std::vector<Word> copy = fetched<Space>(words, count);
  return std::all_of(copy.begin(), copy.end(), [](Word word) { return word == 0; });
}

template <class Space>
bool workspace_is_wiped(Context<Space>& context) {
  const auto& buffers = detail::state_of(context).buffers;
  return context.workspace_bytes() > 0 && std::all_of(buffers.begin(), buffers.end(), [](const auto& buffer) {
           return all_zero<Space>(buffer.data(), static_cast<Index>(buffer.size()));
         });
}

/// Looks into each of bitloom's allocations on `Space` just before it is freed. Only one may live at a time.
template <class Space>
class FreedMemory {
 public:
  FreedMemory() : earlier_callbacks_(Kokkos::Tools::Experimental::get_callbacks()) {
    totals = {};
    // A callback's address is that of Kokkos's header, whose size a first allocation shows.
    Kokkos::Tools::Experimental::set_allocate_data_callback(note_address);
    const Kokkos::View<Word*, typename Space::memory_space> probe("test::probe", 1);
    totals.header_words = probe.data() - totals.probe_address;
    Kokkos::Tools::Experimental::set_deallocate_data_callback(inspect);
  }

  FreedMemory(const FreedMemory&) = delete;
  FreedMemory& operator=(const FreedMemory&) = delete;
  FreedMemory(FreedMemory&&) = delete;
  FreedMemory& operator=(FreedMemory&&) = delete;
  ~FreedMemory() { Kokkos::Tools::Experimental::set_callbacks(earlier_callbacks_); }

  Index wiped() const { return totals.wiped; }
  Index not_wiped() const { return totals.not_wiped; }

 private:
  struct Totals {
    const Word* probe_address;
    Index header_words;
    Index wiped;
    Index not_wiped;
  };

  static void note_address(Kokkos::Tools::SpaceHandle /*space*/, const char* label, const void* address,
                           std::uint64_t /*bytes*/) {
    if (std::string_view(label) == "test::probe") totals.probe_address = static_cast<const Word*>(address);
  }

  static void inspect(Kokkos::Tools::SpaceHandle space, const char* label, const void* address, std::uint64_t bytes) {
    if (!std::string_view(label).starts_with("bitloom::")) return;
    if (std::string_view(space.name) != Space::memory_space::name()) return;
    const Word* words = static_cast<const Word*>(address) + totals.header_words;
    ++(all_zero<Space>(words, static_cast<Index>(bytes / sizeof(Word))) ? totals.wiped : totals.not_wiped);
  }

  static inline Totals totals{};
  Kokkos::Tools::Experimental::EventSet earlier_callbacks_;
};

}  // namespace

TEST_CASE_TEMPLATE("every call wipes the work space, also when decoding fails", Space, BITLOOM_TEST_SPACES) {
  using Scheme = DenseQcMdpc<Space>;
  Context<Space> context;
  SeededRandom source(1);
  const auto keys = Scheme::generate_keys(context, {2, 1201, 42, 6}, source);
  CHECK(workspace_is_wiped(context));
  soil_workspace(context);
  CHECK_FALSE(workspace_is_wiped(context));

  auto message = random_matrix<Space>(1, 1201, 1);
  auto ciphertext = random_matrix<Space>(1, 2402, 2);
  CHECK_FALSE(Scheme::decrypt(context, keys.secret_key, ciphertext, message));
  CHECK(workspace_is_wiped(context));
  Scheme::encrypt(context, keys.public_key, message, ciphertext, source);
  CHECK(workspace_is_wiped(context));
  CHECK(Scheme::decrypt(context, keys.secret_key, ciphertext, message));
  CHECK(workspace_is_wiped(context));
}

TEST_CASE_TEMPLATE("of all the memory that a key pair takes, only the public key is freed unwiped", Space,
                   BITLOOM_TEST_SPACES) {
  using Scheme = DenseQcMdpc<Space>;
  const Parameters parameters(2, 1201, 42, 6);
  SeededRandom source(1);
  const FreedMemory<Space> freed;
  {
    auto keys = Scheme::generate_keys(parameters, source);
    const Index by_key_generation = freed.wiped();
    CHECK(by_key_generation > 0);
    {
      const auto moved = std::move(keys.secret_key);
    }
    CHECK(freed.wiped() == by_key_generation + 1);
    CHECK(freed.not_wiped() == 0);
  }
  CHECK(freed.not_wiped() == 1);
}

TEST_CASE_TEMPLATE("assigning over a secret key wipes the old one", Space, BITLOOM_TEST_SPACES) {
  using Scheme = DenseQcMdpc<Space>;
  SeededRandom source(1);
  auto old_keys = Scheme::generate_keys({2, 101, 10, 2}, source);
  auto new_keys = Scheme::generate_keys({2, 587, 30, 8}, source);
  const auto message = random_matrix<Space>(1, 587, 1);
  const auto ciphertext = Scheme::encrypt(new_keys.public_key, message, source);
  {
    const FreedMemory<Space> freed;
    old_keys.secret_key = std::move(new_keys.secret_key);
    CHECK(freed.wiped() == 1);
    CHECK(freed.not_wiped() == 0);
  }
  CHECK((Scheme::decrypt(old_keys.secret_key, ciphertext).value_or(Matrix<Space>()) == message));
}

}  // namespace bitloom::test

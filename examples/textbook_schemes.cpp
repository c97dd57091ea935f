// One function serves two schemes on two spaces, and one seed gives the same bits on both spaces. QC-MDPC and OLSC are
// insecure and for study only: never protect data with them.
#include <cstdlib>
#include <exception>
#include <iostream>
#include <stdexcept>

#include <bitloom/matrix.hpp>
#include <bitloom/olsc.hpp>
#include <bitloom/qc_mdpc.hpp>

namespace {

/// Takes a message there and back, and returns its ciphertext.
template <template <class> class Scheme, class Space, class Parameters>
bitloom::HostMatrix round_trip(const Parameters& parameters) {
  bitloom::SeededRandom random(1);
  const auto keys = Scheme<Space>::generate_keys(parameters, random);
  const auto message = bitloom::random_matrix<Space>(1, parameters.message_bits(), 2);
  const auto ciphertext = Scheme<Space>::encrypt(keys.public_key, message, random);
  const auto decrypted = Scheme<Space>::decrypt(keys.secret_key, ciphertext);
  if (!decrypted || *decrypted != message) throw std::runtime_error(parameters.name() + " lost the message");
  std::cout << parameters.name() << " (for study only) recovered its message on " << Space::name() << '\n';
  return bitloom::to_host(ciphertext);
}

template <template <class> class Scheme, class Parameters>
bool same_on_both_spaces(const Parameters& parameters) {
  const auto on_host = round_trip<Scheme, Kokkos::DefaultHostExecutionSpace>(parameters);
  return round_trip<Scheme, Kokkos::DefaultExecutionSpace>(parameters) == on_host;  // the GPU, if Kokkos has one
}

}  // namespace

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const bool same = same_on_both_spaces<bitloom::QcMdpc>(bitloom::qc_mdpc::parameters_named("QC-MDPC-80-2")) &&
                    same_on_both_spaces<bitloom::Olsc>(bitloom::olsc::Parameters(19, 10));
  return same ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}

// bitloom encaps, bitloom decaps
#include <algorithm>
#include <memory>
#include <string>
#include <unistd.h>

#include <bitloom/envelope/key_format.hpp>
#include <bitloom/io/descriptor_buffer.hpp>

#include "commands.hpp"
#include "hex.hpp"
#include "kem_files.hpp"
#include "kem_space.hpp"
#include "output.hpp"

namespace cli {
namespace {

struct ExchangeArguments {
  std::string key;
  std::string ciphertext;
  std::string scheme;
};

/// The digits take a placeholder's place, since the JSON library and std::cout would keep copies of them.
void print_shared_secret(BytesIn secret, const Scheme& scheme, const Settings& settings) {
  const std::string placeholder(2 * secret.size(), '?');
  Report report = kem_report(settings, scheme);
  report.add("shared_secret", placeholder);
  const std::string frame = settings.json ? report.render(true) : placeholder + '\n';
  bitloom::detail::SecretVector<char> text(frame.begin(), frame.end());
  const auto digits = to_hex(secret, 'a');
  std::copy(digits.begin(), digits.end(), text.data() + frame.find(placeholder));

  bitloom::detail::DescriptorBuffer out;
  require_printed(out.adopt(dup(STDOUT_FILENO)));
  require_printed(out.sputn(text.data(), std::ssize(text)) == std::ssize(text) && out.pubsync() == 0);
}

Status run_encaps(const ExchangeArguments& arguments, const Settings& settings) {
  if (same_output(arguments.ciphertext, "-")) {
    throw bitloom::ArgumentError(
        "the ciphertext and the shared secret cannot share standard output\nhint: give --ciphertext a file of its own");
  }
  const LoadedKey key = read_key(arguments.key, Role::public_key, arguments.scheme);
  const Scheme& scheme = *key.scheme;
  require_no_bare_key(arguments.ciphertext);
  Output file(arguments.ciphertext);

  return run_kem(settings, scheme, [&](const KemCalls& calls) {
    WipedBytes ciphertext(scheme.size(Role::ciphertext));
    WipedBytes secret(scheme.size(Role::shared_secret));
    calls.encapsulate(key.bytes, ciphertext, secret, bitloom::SystemRandom());
    bitloom::detail::write_bytes(file.stream(), ciphertext);
    file.flush();
    print_shared_secret(secret, scheme, settings);
    file.commit();
    return Status::done;
  });
}

Status run_decaps(const ExchangeArguments& arguments, const Settings& settings) {
  if (arguments.key == "-" && arguments.ciphertext == "-") {
    throw bitloom::ArgumentError("only one of --secret and --ciphertext can be standard input");
  }
  const LoadedKey key = read_key(arguments.key, Role::secret_key, arguments.scheme);
  const Scheme& scheme = *key.scheme;
  const WipedBytes ciphertext = read_ciphertext(arguments.ciphertext, scheme);

  return run_kem(settings, scheme, [&](const KemCalls& calls) {
    WipedBytes secret(scheme.size(Role::shared_secret));
    calls.decapsulate(key.bytes, ciphertext, secret);
    print_shared_secret(secret, scheme, settings);
    return Status::done;
  });
}

}  // namespace

void add_exchange_commands(Command program) {
  const auto arguments = std::make_shared<ExchangeArguments>();
  const Option scheme{"--scheme", "NAME", "The key's scheme, which only a bare key needs"};

  const Command encaps =
      program.add_command("encaps", "Make a shared secret and its ciphertext, and print the secret in hex",
                          "bitloom encaps --public alice.pub --ciphertext to-alice.bin",
                          [arguments](const Settings& settings) { return run_encaps(*arguments, settings); });
  encaps.text({"--public", "FILE", "The recipient's public key", true}, arguments->key);
  encaps.text({"--ciphertext", "FILE", "Where the ciphertext goes", true}, arguments->ciphertext);
  encaps.text(scheme, arguments->scheme);

  const Command decaps =
      program.add_command("decaps", "Print a ciphertext's shared secret in hex; a wrong key gives an unrelated one",
                          "bitloom decaps --secret alice.sec --ciphertext to-alice.bin",
                          [arguments](const Settings& settings) { return run_decaps(*arguments, settings); });
  decaps.text({"--secret", "FILE", "Your secret key", true}, arguments->key);
  decaps.text({"--ciphertext", "FILE", "The ciphertext that encaps wrote", true}, arguments->ciphertext);
  decaps.text(scheme, arguments->scheme);
}

}  // namespace cli

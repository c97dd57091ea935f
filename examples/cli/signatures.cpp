// bitloom sign, bitloom verify
#include <algorithm>
#include <iostream>
#include <memory>
#include <string>

#include <bitloom/ed25519.hpp>

#include "commands.hpp"
#include "input.hpp"
#include "kem_files.hpp"
#include "limit.hpp"
#include "output.hpp"
#include "spaces.hpp"

namespace cli {
namespace {

using Ed25519 = bitloom::Ed25519<Cpu>;

struct SignatureArguments {
  std::string key;
  std::string scheme;
  std::string message;
  std::string signature = "-";
};

/// Signing hashes a message twice, and one that changed in between would reveal the key. So it is read just once.
WipedBytes read_message(const std::string& path) {
  const auto file = open_input(path);
  const bitloom::Index limit = default_max_bytes();
  const auto require_room = [&](bitloom::Index length) {
    if (length <= limit) return;
    throw bitloom::AllocationError(file->name() + ": a message is held in memory, and may have " +
                                   std::to_string(limit) + " bytes here\nhint: sign a digest of the file instead");
  };
  const bitloom::Index expected = file->length().value_or(0);
  require_room(expected);
  WipedBytes message(expected + 1);
  for (bitloom::Index held = 0;; message.resize(std::min(2 * held + 65536, limit + 1))) {
    held += file->read(std::span(message).subspan(held));
    require_room(held);
    if (held == std::ssize(message)) continue;
    message.resize(held);
    return message;
  }
}

Status run_sign(const SignatureArguments& arguments, const Settings& settings) {
  require_space(settings);
  require_one_standard_input({arguments.key, arguments.message});
  for (const std::string& input : {arguments.key, arguments.message}) require_not_an_input(arguments.signature, input);
  require_no_json_beside("the signature", arguments.signature, settings);
  const Ed25519::SecretKey key(read_signing_key(arguments.key, Role::secret_key, arguments.scheme));
  if (is_terminal(arguments.signature)) refuse_terminal("a signature");
  Output output(arguments.signature);
  const WipedBytes message = read_message(arguments.message);
  bitloom::detail::write_bytes(output.stream(), Ed25519::sign(key, message).bytes());

  Report report;
  report.add("output", output.name());
  report.add("message_bytes", std::uint64_t{message.size()});
  output.commit(settings.json ? report.render(true) : "");
  return Status::done;
}

/// Empty if the signature is good.
std::string why_not_signed(const SignatureArguments& arguments) {
  const Ed25519::PublicKey key(read_signing_key(arguments.key, Role::public_key, arguments.scheme));
  const auto file = open_input(arguments.signature);
  WipedBytes signature(Ed25519::Signature::size + 1);
  signature.resize(file->read(signature));
  if (signature.size() != Ed25519::Signature::size) {
    if (bitloom::detail::secretly_starts_with(signature, bitloom::detail::key_file_signature)) {
      throw bitloom::FormatError(
          file->name() + ": this is a key, but a signature is needed\nhint: pass the file written by 'sign -o'");
    }
    const bool longer = signature.size() > Ed25519::Signature::size;
    return file->name() + ": a signature has 64 bytes, but this has " +
           (longer ? "more" : std::to_string(signature.size()));
  }
  if (Ed25519::verify(key, read_message(arguments.message), Ed25519::Signature(signature))) return "";
  return "the signature is not that of this message under this key";
}

Status run_verify(const SignatureArguments& arguments, const Settings& settings) {
  require_space(settings);
  require_one_standard_input({arguments.key, arguments.message, arguments.signature});
  const std::string why = why_not_signed(arguments);
  Report report;
  report.add("valid", why.empty());
  if (settings.json) std::cout << report.render(true);
  if (!settings.json && why.empty()) std::cout << "the signature is good\n";
  if (!why.empty()) std::cerr << "error: " << why << '\n';
  return why.empty() ? Status::done : Status::answer_is_no;
}

}  // namespace

void add_signature_commands(Command program) {
  const auto arguments = std::make_shared<SignatureArguments>();
  const Option scheme{"--scheme", "NAME", "Ed25519, which only a bare key needs"};

  const Command sign = program.add_command(
      "sign", "Sign a file with an Ed25519 key", "bitloom sign --secret alice.sec report.pdf -o report.sig",
      [arguments](const Settings& settings) { return run_sign(*arguments, settings); });
  sign.text({"--secret", "FILE", "Your secret key, from 'keygen --scheme Ed25519'", true}, arguments->key);
  sign.text({"IN", "FILE", "What to sign; it is read into memory", true}, arguments->message);
  sign.text({"-o,--output", "FILE", "Where the signature goes; by default standard output"}, arguments->signature);
  sign.text(scheme, arguments->scheme);

  const Command verify =
      program.add_command("verify", "Check a file's Ed25519 signature; the status is 1 if it is not good",
                          "bitloom verify --public alice.pub --signature report.sig report.pdf",
                          [arguments](const Settings& settings) { return run_verify(*arguments, settings); });
  verify.text({"--public", "FILE", "The signer's public key", true}, arguments->key);
  verify.text({"--signature", "FILE", "The file that sign wrote", true}, arguments->signature);
  verify.text({"IN", "FILE", "What was signed; it is read into memory", true}, arguments->message);
  verify.text(scheme, arguments->scheme);
}

}  // namespace cli

// bitloom encrypt, bitloom decrypt
#include <algorithm>
#include <bit>
#include <filesystem>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include <bitloom/envelope/encrypted_chunks.hpp>
#include <bitloom/envelope/key_reader.hpp>

#include "commands.hpp"
#include "input.hpp"
#include "kem_files.hpp"
#include "output.hpp"
#include "spaces.hpp"

namespace cli {
namespace {

namespace encrypted = bitloom::detail::encrypted;

struct EncryptionArguments {
  std::vector<std::string> public_keys;
  std::string secret_key;
  std::string scheme;
  std::string input = "-";
  std::string output = "-";
};

void check_paths(const EncryptionArguments& arguments, std::vector<std::string> keys, const Settings& settings) {
  require_space(settings);
  keys.push_back(arguments.input);
  require_one_standard_input(keys);
  for (const std::string& input : keys) require_not_an_input(arguments.output, input);
  require_no_json_beside("the output", arguments.output, settings);
}

Status finish(Output& output, std::int64_t length, const Settings& settings) {
  Report report;
  report.add("output", output.name());
  report.add("plaintext_bytes", length);
  output.commit(settings.json ? report.render(true) : "");
  return Status::done;
}

/// `--public a.pub b.pub` would encrypt b.pub, and pass over the data on standard input.
void require_no_recipient(const std::string& path) {
  if (std::error_code absent; is_standard_input(path) || !std::filesystem::is_regular_file(path, absent)) return;
  Input file(path);
  const bitloom::detail::KeyReader reader(file);
  if (!reader.is_key_file() || reader.label().secret) return;
  throw bitloom::ArgumentError(
      path + " is a public key\nhint: give --public before each recipient; to encrypt a key, pipe it in");
}

Status run_encrypt(const EncryptionArguments& arguments, const Settings& settings) {
  check_paths(arguments, arguments.public_keys, settings);
  require_no_recipient(arguments.input);
  encrypted::require_recipient_count(arguments.public_keys.size());
  std::vector<encrypted::AnyRecipient> recipients;
  for (const std::string& path : arguments.public_keys) {
    const auto key = std::make_shared<const LoadedKey>(read_key(path, Role::public_key, arguments.scheme));
    const Scheme& scheme = *key->scheme;
    recipients.push_back({scheme.name, scheme.keys_for_one_use, scheme.size(Role::ciphertext),
                          [key](BytesOut ciphertext, BytesOut secret, const Generator& random) {
                            key->scheme->on_cpu.encapsulate(key->bytes, ciphertext, secret, random);
                          }});
  }
  encrypted::require_usable(recipients);
  if (is_terminal(arguments.output)) refuse_terminal("an encrypted file");
  const auto input = open_input(arguments.input);
  Output output(arguments.output);
  const encrypted::Sink sink = encrypted::sink_of(output.stream(), output.name());
  return finish(output, encrypted::encrypt(encrypted::source_of(*input), sink, recipients, bitloom::SystemRandom()),
                settings);
}

/// Passes on only text, since control characters can take a terminal over. In UTF-8 those from U+0080 start with 0xc2.
encrypted::Sink only_text(encrypted::Sink sink) {
  return [sink = std::move(sink), before = std::uint8_t{0}, to_continue = 0](BytesIn bytes) mutable {
    for (const std::uint8_t byte : bytes) {
      const bool is_space = byte == '\t' || byte == '\n' || byte == '\r';
      const bool is_control = (byte < ' ' && !is_space) || byte == 0x7f || (before == 0xc2 && byte < 0xa0);
      const int leading_ones = std::countl_one(byte);
      if (is_control || byte > 0xf4 || (leading_ones == 1) != (to_continue > 0)) refuse_terminal("the plaintext");
      to_continue = leading_ones == 1 ? to_continue - 1 : std::max(leading_ones - 1, 0);
      before = byte;
    }
    sink(bytes);
  };
}

Status run_decrypt(const EncryptionArguments& arguments, const Settings& settings) {
  check_paths(arguments, {arguments.secret_key}, settings);
  const LoadedKey key = read_key(arguments.secret_key, Role::secret_key, arguments.scheme);
  const encrypted::AnyIdentity identity{
      key.scheme->name, key.scheme->keys_for_one_use,
      [&](BytesIn ciphertext, BytesOut secret) { key.scheme->on_cpu.decapsulate(key.bytes, ciphertext, secret); }};
  const auto input = open_input(arguments.input);
  Output output(arguments.output);
  encrypted::Sink sink = encrypted::sink_of(output.stream(), output.name());
  if (is_terminal(arguments.output)) sink = only_text(sink);
  try {
    return finish(output, encrypted::decrypt(encrypted::source_of(*input), sink, identity), settings);
  } catch (const bitloom::DecryptionError& error) {
    std::cerr << "error: cannot decrypt " << error.what() << '\n';
    return Status::answer_is_no;
  }
}

}  // namespace

void add_encryption_commands(Command program) {
  const auto arguments = std::make_shared<EncryptionArguments>();
  const auto add_shared_options = [&](const Command& command) {
    command.text({"IN", "FILE", "What to read; by default standard input"}, arguments->input);
    command.text({"-o,--output", "FILE", "Where the result goes; by default standard output"}, arguments->output);
    command.text({"--scheme", "NAME", "The key's scheme, which only a bare key needs"}, arguments->scheme);
  };

  const Command encrypt =
      program.add_command("encrypt", "Encrypt a file to public keys; prefer those of a hybrid scheme",
                          "bitloom encrypt --public alice.pub report.pdf -o report.pdf.enc",
                          [arguments](const Settings& settings) { return run_encrypt(*arguments, settings); });
  encrypt.texts({"--public", "FILE", "A recipient's public key; give it again for each further one", true},
                arguments->public_keys);
  add_shared_options(encrypt);

  const Command decrypt =
      program.add_command("decrypt", "Decrypt a file; a pipe may get an authentic start of it before a failure",
                          "bitloom decrypt --secret alice.sec report.pdf.enc -o report.pdf",
                          [arguments](const Settings& settings) { return run_decrypt(*arguments, settings); });
  decrypt.text({"--secret", "FILE", "Your secret key", true}, arguments->secret_key);
  add_shared_options(decrypt);
}

}  // namespace cli

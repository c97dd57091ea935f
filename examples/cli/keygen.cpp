// bitloom keygen
#include <algorithm>
#include <charconv>
#include <iostream>
#include <memory>
#include <string>
#include <unistd.h>
#include <utility>

#include <bitloom/envelope.hpp>

#include "commands.hpp"
#include "kem_space.hpp"
#include "output.hpp"

namespace cli {
namespace {

struct KeygenArguments {
  std::string scheme;
  std::string public_key;
  std::string secret_key;
  std::string seed;
  bool raw = false;
};

/// The complaints leave the seed out, since they may end up in a log.
WipedBytes parse_key_seed(const std::string& hex, const Scheme& scheme) {
  WipedBytes seed(scheme.seed_bytes);
  if (hex.size() != 2 * seed.size()) {
    throw bitloom::ArgumentError("--seed must be " + std::to_string(2 * seed.size()) + " hexadecimal digits for " +
                                 scheme.name + ", not " + std::to_string(hex.size()) + " characters");
  }
  for (std::size_t i = 0; i < seed.size(); ++i) {
    const char* const pair = hex.data() + 2 * i;
    if (std::from_chars(pair, pair + 2, seed[i], 16).ptr != pair + 2) {
      throw bitloom::ArgumentError("--seed must hold only the digits 0-9 and a-f");
    }
  }
  return seed;
}

/// Hands out the seed itself, which the standard turns into the keys.
Generator generator_of(BytesIn seed) {
  return [seed](BytesOut bytes) mutable {
    if (bytes.size() > seed.size()) throw bitloom::Error("key generation asked for more than its seed");
    std::copy_n(seed.begin(), bytes.size(), bytes.begin());
    seed = seed.subspan(bytes.size());
  };
}

void check_key_paths(const KeygenArguments& arguments, const Settings& settings) {
  if (arguments.secret_key == "-") {
    throw bitloom::ArgumentError("--secret must name a new file: a secret key is never printed");
  }
  if (same_output(arguments.public_key, arguments.secret_key)) {
    throw bitloom::ArgumentError("--public and --secret must be different files");
  }
  require_no_json_beside("the public key", arguments.public_key, settings);
  if (is_terminal(arguments.public_key)) refuse_terminal("a public key");
}

class KeyOutput {
 public:
  KeyOutput(const std::string& path, bitloom::detail::KeyLabel label)
      : label_(std::move(label)), file_(path == "-" ? "/dev/stdout" : path, bitloom::detail::key_policy(label_)) {}

  void write(BytesIn key, bool raw) {
    if (raw) {
      bitloom::detail::write_bytes(file_.stream(), key);
    } else {
      bitloom::detail::write_key_file(file_.stream(), label_, key);
    }
    file_.flush();
  }

  void commit_with(KeyOutput& other) { file_.commit_with(other.file_); }

 private:
  bitloom::detail::KeyLabel label_;
  bitloom::detail::OutputFile file_;
};

Status run_keygen(const KeygenArguments& arguments, Settings settings) {
  const bool signs = is_ed25519(arguments.scheme);
  const Scheme& scheme = signs ? signing_scheme() : scheme_named(arguments.scheme);
  WipedBytes seed = arguments.seed.empty() ? WipedBytes() : parse_key_seed(arguments.seed, scheme);
  if (signs && seed.empty()) {
    seed.resize(scheme.seed_bytes);
    bitloom::SystemRandom()(seed);
  }
  const Generator random = seed.empty() ? Generator(bitloom::SystemRandom()) : generator_of(seed);
  check_key_paths(arguments, settings);
  KeyOutput secret_file(arguments.secret_key, {scheme.name, true});
  KeyOutput public_file(arguments.public_key, {scheme.name, false});
  if (!seed.empty()) {
    signs ? require_space(settings) : note_seeded_on_cpu(settings, "these keys are made on the CPU");
    settings.space = "cpu";
  }

  return run_kem(settings, scheme, [&](const KemCalls& calls) {
    WipedBytes public_key(scheme.size(Role::public_key));
    WipedBytes secret_key(scheme.size(Role::secret_key));
    calls.generate_keys(public_key, secret_key, random);
    secret_file.write(signs && arguments.raw ? seed : secret_key, arguments.raw);
    public_file.write(public_key, arguments.raw);

    Report report = kem_report(settings, scheme);
    report.add("public", arguments.public_key);
    report.add("secret", arguments.secret_key);
    report.add("raw", arguments.raw);
    if (settings.json) std::cout << report.render(true);
    flush_standard_output();
    secret_file.commit_with(public_file);
    if (scheme.keys_for_one_use) std::cerr << "note: use this " << scheme.name << " key pair for one exchange only\n";
    return Status::done;
  });
}

}  // namespace

void add_keygen_command(Command program) {
  const auto arguments = std::make_shared<KeygenArguments>();
  const Command keygen = program.add_command(
      "keygen", "Make a key pair, in two new files; a BIKE key pair is for one use",
      "bitloom keygen --scheme Classic-McEliece-6960119f+X25519 --public alice.pub --secret alice.sec",
      [arguments](const Settings& settings) { return run_keygen(*arguments, settings); });
  keygen.text({"--scheme", "NAME", "One of those that 'bitloom schemes' lists", true}, arguments->scheme);
  keygen.text({"--public", "FILE", "Where the public key goes", true}, arguments->public_key);
  keygen.text({"--secret", "FILE", "Where the secret key goes, readable only by you", true}, arguments->secret_key);
  keygen.text({"--seed", "HEX", "The standard's key seed, for tests: other users can see a command line"},
              arguments->seed);
  keygen.flag("--raw", "Write the standard's bare bytes, without a header or a checksum", arguments->raw);
}

}  // namespace cli

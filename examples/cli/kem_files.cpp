#include "kem_files.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include <bitloom/envelope/key_reader.hpp>

#include "input.hpp"

namespace cli {
namespace {

using bitloom::detail::KeyLabel;
using bitloom::detail::KeyReader;

constexpr const char* not_a_key_file = "this is not a bitloom key file\nhint: a bare key needs --scheme ";

std::string wrong_role_text(const KeyLabel& wanted) {
  return ", but the " + wanted.role() + " key is needed\nhint: pass the file written by 'keygen --" + wanted.role() +
         "'";
}

WipedBytes validated(const KeyReader& reader, const Scheme& scheme, Role role, WipedBytes bytes) {
  try {
    scheme.require_valid(role, bytes);
  } catch (const bitloom::ArgumentError& error) {
    reader.refuse(error.what());
  }
  return bytes;
}

WipedBytes read_labelled_bytes(KeyReader& reader, Role role, const Scheme& scheme) {
  const KeyLabel found = reader.label();
  const KeyLabel wanted{scheme.name, role == Role::secret_key};
  if (found.secret != wanted.secret) reader.refuse("this is a " + found.role() + " key" + wrong_role_text(wanted));
  return validated(reader, scheme, role, reader.read_key(wanted, scheme.size(role)));
}

LoadedKey read_labelled_key(KeyReader& reader, Role role, const Scheme* named) {
  const KeyLabel found = reader.label();
  const std::string why = why_no_kem(found.scheme);
  if (!why.empty()) reader.refuse("this is " + found.description() + ", but " + why);
  const Scheme* const scheme = named != nullptr ? named : find_scheme(found.scheme);
  if (scheme == nullptr) {
    reader.refuse("this bitloom has no scheme " + found.scheme + "\nhint: 'bitloom schemes' lists those that it has");
  }
  return {scheme, read_labelled_bytes(reader, role, *scheme)};
}

LoadedKey read_bare_key(const Input& file, KeyReader& reader, Role role, const Scheme& scheme) {
  const KeyLabel wanted{scheme.name, role == Role::secret_key};
  const KeyLabel other{scheme.name, !wanted.secret};
  const auto other_size = static_cast<bitloom::Index>(scheme.size(other.secret ? Role::secret_key : Role::public_key));
  if (file.length() == other_size && std::cmp_not_equal(other_size, scheme.size(role))) {
    reader.refuse("this has the length of " + other.description() + wrong_role_text(wanted));
  }
  return {&scheme, validated(reader, scheme, role, reader.read_bare(wanted.description(), scheme.size(role)))};
}

}  // namespace

LoadedKey read_key(const std::string& path, Role role, const std::string& scheme_name) {
  const Scheme* const named = scheme_name.empty() ? nullptr : &scheme_named(scheme_name);
  const auto file = open_input(path);
  KeyReader reader(*file);
  if (reader.is_key_file() || reader.empty()) return read_labelled_key(reader, role, named);
  if (named == nullptr) reader.refuse(std::string(not_a_key_file) + "NAME");
  return read_bare_key(*file, reader, role, *named);
}

WipedBytes read_signing_key(const std::string& path, Role role, const std::string& scheme_name) {
  const Scheme& scheme = signing_scheme();
  const std::string hint = "\nhint: 'bitloom keygen --scheme Ed25519' makes keys for signatures";
  if (!scheme_name.empty() && !is_ed25519(scheme_name)) {
    throw bitloom::ArgumentError("'" + scheme_name + "' is not a signature scheme" + hint);
  }
  const auto file = open_input(path);
  KeyReader reader(*file);
  const KeyLabel wanted{scheme.name, role == Role::secret_key};
  if (reader.is_key_file() || reader.empty()) {
    const KeyLabel found = reader.label();
    if (found.scheme != scheme.name) {
      reader.refuse("this is " + found.description() + ", but " + wanted.description() + " is needed" + hint);
    }
    return read_labelled_bytes(reader, role, scheme);
  }
  if (scheme_name.empty()) reader.refuse(not_a_key_file + scheme.name);
  WipedBytes bare = reader.read_bare("a bare " + scheme.name + " " + wanted.role() + " key", bare_size(scheme, role));
  if (role == Role::public_key) return bare;
  using std::filesystem::perms;
  if (std::error_code absent; std::filesystem::is_regular_file(path, absent) &&
                              (std::filesystem::status(path).permissions() & perms::others_read) != perms::none) {
    std::cerr << "warning: others can read " << path << ". Is it the public key? Bare Ed25519 keys look alike\n";
  }
  Exchange keys(scheme);
  scheme.on_cpu.generate_keys(keys.public_key, keys.secret_key,
                              [&](BytesOut seed) { std::ranges::copy(bare, seed.begin()); });
  return keys.secret_key;
}

WipedBytes read_ciphertext(const std::string& path, const Scheme& scheme) {
  const auto file = open_input(path);
  KeyReader reader(*file);
  const std::size_t size = scheme.size(Role::ciphertext);
  // A sender can make a ciphertext start like a key file, so the length decides.
  if (reader.is_key_file() && file->length().value_or(size) != static_cast<bitloom::Index>(size)) {
    reader.refuse("this is a key, but a ciphertext is needed\nhint: pass the file written by 'encaps --ciphertext'");
  }
  return validated(reader, scheme, Role::ciphertext, reader.read_bare("a " + scheme.name + " ciphertext", size));
}

void require_no_bare_key(const std::string& path) {
  std::error_code absent;
  const std::uintmax_t length = std::filesystem::file_size(path, absent);
  if (absent) return;
  const auto require_other_length = [&](const Scheme& scheme) {
    if (length != bare_size(scheme, Role::public_key) && length != bare_size(scheme, Role::secret_key)) return;
    throw bitloom::FileError("cannot write " + path + ": it has the length of a bare " + scheme.name +
                             " key, and a key is never overwritten\nhint: choose another name, or remove it first");
  };
  std::ranges::for_each(all_schemes(), require_other_length);
  require_other_length(signing_scheme());
}

}  // namespace cli

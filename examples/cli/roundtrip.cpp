// bitloom roundtrip ...
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "commands.hpp"
#include "input.hpp"
#include "qc_mdpc_trip.hpp"
#include "seed.hpp"
#include "spaces.hpp"

namespace cli {
namespace {

constexpr bitloom::Index not_given = -1;

struct QcMdpcArguments {
  std::string scheme;
  bitloom::Index blocks = not_given;
  bitloom::Index block_size = not_given;
  bitloom::Index weight = not_given;
  bitloom::Index errors = not_given;
  bool dense = false;
  std::optional<std::uint64_t> seed;
  std::string message;
};

bitloom::qc_mdpc::Parameters chosen_parameters(const QcMdpcArguments& arguments) {
  const std::string hint = "\nhint: give either --scheme NAME, or all of --blocks, --block-size, --weight and --errors";
  const bool named = !arguments.scheme.empty();
  if (!named && std::max({arguments.blocks, arguments.block_size, arguments.weight, arguments.errors}) == not_given) {
    throw bitloom::ArgumentError("the parameters are missing" + hint);
  }
  const auto check = [&](const std::string& option, bitloom::Index value) {
    if (named && value != not_given) throw bitloom::ArgumentError(option + " cannot be given with --scheme" + hint);
    if (!named && value == not_given) throw bitloom::ArgumentError(option + " is required" + hint);
  };
  check("--blocks", arguments.blocks);
  check("--block-size", arguments.block_size);
  check("--weight", arguments.weight);
  check("--errors", arguments.errors);
  if (named) return bitloom::qc_mdpc::parameters_named(arguments.scheme);
  return {arguments.blocks, arguments.block_size, arguments.weight, arguments.errors};
}

/// Each message takes as many whole bytes as fit, and zeros after them. Returns the length of the file.
template <class Scheme>
bitloom::Index send_file(QcMdpcTrip<Scheme>& trip, Input& file, bitloom::Index message_bits) {
  std::vector<bitloom::Word> words(bitloom::words_for(message_bits));
  const std::span<std::uint8_t> bytes(reinterpret_cast<std::uint8_t*>(words.data()), message_bits / 8);
  const bitloom::ConstMatrixView<Cpu> message(words.data(), 1, message_bits, std::ssize(words));
  bitloom::Index total = 0;
  for (bitloom::Index count = file.read(bytes); count > 0; count = file.read(bytes)) {
    std::fill(bytes.begin() + count, bytes.end(), 0);
    const auto resident = bitloom::to_space<typename Scheme::execution_space>(message);
    trip.send(resident);
    total += count;
  }
  if (total == 0) throw bitloom::ArgumentError("--message: the file is empty");
  return total;
}

template <template <class> class Route, class Space>
Status run_qc_mdpc(bitloom::Context<Space>& context, const QcMdpcArguments& arguments, const Settings& settings) {
  const bitloom::qc_mdpc::Parameters parameters = chosen_parameters(arguments);
  const auto file = arguments.message.empty() ? nullptr : open_input(arguments.message);
  if (file && parameters.message_bits() < 8) {
    throw bitloom::ArgumentError("--message: a message of " + std::to_string(parameters.message_bits()) +
                                 " bits cannot hold a byte");
  }

  const std::uint64_t seed = seed_or_fresh(arguments.seed);
  bitloom::SeededRandom random(seed);
  QcMdpcTrip<Route<Space>> trip(context, parameters, random);
  const bitloom::Index file_bytes = file ? send_file(trip, *file, parameters.message_bits()) : 0;
  if (!file) trip.send_random();

  Report report = trip.report();
  if (file) report.add("file_bytes", file_bytes);
  report.add("seed", seed);
  describe_space(context, report);
  std::cout << report.render(settings.json);
  if (trip.recovered()) return Status::done;
  std::cerr << "decryption failed: the decoder cannot always correct " << parameters.errors() << " errors here\n";
  return Status::answer_is_no;
}

}  // namespace

void add_roundtrip_commands(Command program) {
  const std::string example = "bitloom roundtrip qc-mdpc --blocks 2 --block-size 4801 --weight 90 --errors 84";
  const Command group =
      program.add_group("roundtrip", "Make keys, encrypt and decrypt with a textbook scheme, for study only", example);

  const auto arguments = std::make_shared<QcMdpcArguments>();
  const Command qc_mdpc = group.add_command(
      "qc-mdpc", std::string("QC-MDPC McEliece; ") + qc_mdpc_notice, example, [arguments](const Settings& settings) {
        return run_on_space(settings, [&](auto& context) {
          return arguments->dense ? run_qc_mdpc<bitloom::DenseQcMdpc>(context, *arguments, settings)
                                  : run_qc_mdpc<bitloom::QcMdpc>(context, *arguments, settings);
        });
      });
  qc_mdpc.text({"--scheme", "NAME", "A set such as QC-MDPC-128-2, in place of the next four options"},
               arguments->scheme);
  qc_mdpc.number({"-n,--blocks", "N0", "Circulant blocks"}, arguments->blocks);
  qc_mdpc.number({"-p,--block-size", "P", "The size of a block"}, arguments->block_size);
  qc_mdpc.number({"-w,--weight", "W", "Ones in a whole parity-check row"}, arguments->weight);
  qc_mdpc.number({"-t,--errors", "T", "Errors in a ciphertext"}, arguments->errors);
  qc_mdpc.flag("--dense", "Write the keys out as dense matrices, in place of polynomials", arguments->dense);
  qc_mdpc.seed(arguments->seed);
  qc_mdpc.text({"--message", "FILE", "Send these bytes in place of one random message"}, arguments->message);
}

}  // namespace cli

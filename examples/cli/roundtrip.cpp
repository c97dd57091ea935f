// bitloom roundtrip ...
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "choice.hpp"
#include "commands.hpp"
#include "input.hpp"
#include "seed.hpp"
#include "spaces.hpp"
#include "trip.hpp"

namespace cli {
namespace {

struct TripArguments {
  std::string scheme;
  bitloom::Index errors = not_given;
  std::optional<std::uint64_t> seed;
  std::string message;
};

struct QcMdpcArguments : TripArguments {
  bitloom::Index blocks = not_given;
  bitloom::Index block_size = not_given;
  bitloom::Index weight = not_given;
  bool dense = false;

  bitloom::qc_mdpc::Parameters parameters() const {
    const bool named = named_in_place_of(
        scheme, {{"--blocks", blocks}, {"--block-size", block_size}, {"--weight", weight}, {"--errors", errors}});
    if (named) return bitloom::qc_mdpc::parameters_named(scheme);
    return {blocks, block_size, weight, errors};
  }
};

struct OlscArguments : TripArguments {
  bitloom::Index order = not_given;
  bitloom::Index symbol_bits = not_given;

  bitloom::olsc::Parameters parameters() const {
    const bool named =
        named_in_place_of(scheme, {{"--order", order}, {"--errors", errors}, {"--symbol-bits", symbol_bits, false}});
    if (named) return bitloom::olsc::parameters_named(scheme);
    return {order, errors, or_one_bit(symbol_bits)};
  }
};

/// Each row takes as many whole bytes as fit, and zeros after them. Returns the bytes read.
bitloom::Index read_message(Input& file, bitloom::HostMatrix& message) {
  bitloom::Index total = 0;
  for (bitloom::Index i = 0; i < message.rows(); ++i) {
    const std::span<std::uint8_t> bytes(reinterpret_cast<std::uint8_t*>(message.view().row(i)), message.cols() / 8);
    const bitloom::Index count = file.read(bytes);
    std::fill(bytes.begin() + count, bytes.end(), 0);
    total += count;
  }
  return total;
}

/// `message` holds the first `count` bytes. Returns the length of the file.
template <class Scheme>
bitloom::Index send_file(Trip<Scheme>& trip, Input& file, bitloom::HostMatrix& message, bitloom::Index count) {
  bitloom::Index total = 0;
  for (; count > 0; count = read_message(file, message)) {
    const auto resident = bitloom::to_space<typename Scheme::execution_space>(message);
    trip.send(resident);
    total += count;
  }
  return total;
}

template <template <class> class Scheme, class Space, class Arguments>
Status run_trip(bitloom::Context<Space>& context, const Arguments& arguments, const Settings& settings) {
  const auto parameters = arguments.parameters();
  const auto file = arguments.message.empty() ? nullptr : open_input(arguments.message);
  if (file && parameters.message_bits() < 8) {
    throw bitloom::ArgumentError("--message: a row of " + std::to_string(parameters.message_bits()) +
                                 " message bits cannot hold a byte");
  }
  bitloom::HostMatrix message(file ? rows_per_message(parameters) : 0, parameters.message_bits());
  const bitloom::Index first_bytes = file ? read_message(*file, message) : 0;
  if (file && first_bytes == 0) throw bitloom::ArgumentError("--message: the file is empty");

  const std::uint64_t seed = seed_or_fresh(arguments.seed);
  bitloom::SeededRandom random(seed);
  Trip<Scheme<Space>> trip(context, parameters, random);
  const bitloom::Index file_bytes = file ? send_file(trip, *file, message, first_bytes) : 0;
  if (!file) trip.send_random();

  Report report = trip.report();
  if (file) report.add("file_bytes", file_bytes);
  report.add("seed", seed);
  describe_space(context, report);
  std::cout << report.render(settings.json);
  if (trip.recovered()) return Status::done;
  std::cerr << "decryption failed: the decoder cannot always correct " << parameters.errors()
            << (parameters.errors() == 1 ? " error" : " errors") << " here\n";
  return Status::answer_is_no;
}

void add_trip_options(Command command, const std::string& sample_name, TripArguments& arguments) {
  command.number({"-t,--errors", "T", "Errors in a ciphertext"}, arguments.errors);
  command.text({"--scheme", "NAME", "A set such as " + sample_name + ", in place of the numbers above"},
               arguments.scheme);
  command.seed(arguments.seed);
  command.text({"--message", "FILE", "Send these bytes in place of one random message"}, arguments.message);
}

constexpr const char* qc_mdpc_example =
    "bitloom roundtrip qc-mdpc --blocks 2 --block-size 4801 --weight 90 --errors 84";

void add_qc_mdpc_trip(Command group) {
  const auto arguments = std::make_shared<QcMdpcArguments>();
  const Command command =
      group.add_command("qc-mdpc", std::string("QC-MDPC McEliece; ") + qc_mdpc_notice, qc_mdpc_example,
                        [arguments](const Settings& settings) {
                          return run_on_space(settings, [&](auto& context) {
                            return arguments->dense ? run_trip<bitloom::DenseQcMdpc>(context, *arguments, settings)
                                                    : run_trip<bitloom::QcMdpc>(context, *arguments, settings);
                          });
                        });
  command.number({"-n,--blocks", "N0", "Circulant blocks"}, arguments->blocks);
  command.number({"-p,--block-size", "P", "The size of a block"}, arguments->block_size);
  command.number({"-w,--weight", "W", "Ones in a whole parity-check row"}, arguments->weight);
  add_trip_options(command, "QC-MDPC-128-2", *arguments);
  command.flag("--dense", "Write the keys out as dense matrices, in place of polynomials", arguments->dense);
}

void add_olsc_trip(Command group) {
  const auto arguments = std::make_shared<OlscArguments>();
  const Command command = group.add_command(
      "olsc", std::string("McEliece over orthogonal Latin square codes; ") + olsc_notice,
      "bitloom roundtrip olsc --order 41 --errors 20", [arguments](const Settings& settings) {
        return run_on_space(settings,
                            [&](auto& context) { return run_trip<bitloom::Olsc>(context, *arguments, settings); });
      });
  command.number({"-q,--order", "Q", "The order of the Latin squares, a prime power"}, arguments->order);
  command.number({"--symbol-bits", "B", "Bits in a symbol; by default 1"}, arguments->symbol_bits);
  add_trip_options(command, "OLSC-41-20", *arguments);
}

}  // namespace

void add_roundtrip_commands(Command program) {
  const Command group = program.add_group(
      "roundtrip", "Make keys, encrypt and decrypt with an insecure textbook scheme, for study only", qc_mdpc_example);
  add_qc_mdpc_trip(group);
  add_olsc_trip(group);
}

}  // namespace cli

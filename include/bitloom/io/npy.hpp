// NumPy's .npy files: two-dimensional arrays of booleans, integers or floats, in either order.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <bitloom/io/sink.hpp>
#include <bitloom/io/tokens.hpp>
#include <bitloom/matrix/arithmetic.hpp>
#include <bitloom/matrix/bit_bytes.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

/// Items are never decoded, only compared with the bytes of one and zero.
struct NpyType {
  Index size;
  Word one;
  /// The bit that makes a float's zero negative.
  Word sign;
};

inline std::optional<NpyType> npy_type(std::string_view descr) {
  if (descr.size() != 3 || !consists_of(descr.substr(0, 1), "<>|=") || !consists_of(descr.substr(1, 1), "biuf") ||
      !consists_of(descr.substr(2), descr[1] == 'f' ? "248" : "1248")) {
    return std::nullopt;
  }
  const Index size = descr[2] - '0';
  const auto as_stored = [&](Word value) {
    return descr[0] == '>' ? Kokkos::byteswap(value) >> (word_bits - 8 * size) : value;
  };
  if (descr[1] != 'f') return NpyType{size, as_stored(1), 0};
  constexpr Word float_ones[] = {0x3c00, 0x3f800000, 0x3ff0000000000000};  // half, single and double precision
  return NpyType{size, as_stored(float_ones[size / 4]), as_stored(bit_of(8 * size - 1))};
}

class NpyReader {
 public:
  explicit NpyReader(Source& source) : source_(source) {}

  HostMatrix read() {
    read_header();
    source_.require_room(rows_, cols_);
    if (source_.shorter_than(rows_, cols_ * type_.size)) refuse_cut();
    HostMatrix result(rows_, cols_);
    if (!result.empty() && by_column_) read_columns(result);
    if (!result.empty() && !by_column_) read_lines(result, 0);
    if (source_.peek() != end_of_file) refuse("more follows the " + shape_text(rows_, cols_) + " array");
    return result;
  }

 private:
  std::string_view take_header() {
    const std::string_view bytes = source_.ahead(Source::capacity);
    if (!bytes.starts_with(npy_magic)) refuse("this is not a NumPy .npy file");
    if (bytes.size() < 12) refuse("the file ends inside its header");
    const int major_version = static_cast<unsigned char>(bytes[6]);
    if (major_version < 1 || major_version > 3) refuse(".npy version " + std::to_string(major_version) + " is unknown");
    const std::size_t start = major_version == 1 ? 10 : 12;
    const std::size_t length =
        major_version == 1 ? load_bytes<std::uint16_t>(&bytes[8]) : load_bytes<std::uint32_t>(&bytes[8]);
    if (length > bytes.size() - start) refuse("the file ends inside its header");
    source_.skip(start + length);
    return bytes.substr(start, length);
  }

  void read_header() {
    const std::string_view header = take_header();
    // The header is a Python dictionary, and no value of a plain array holds a colon or a key's name.
    const auto value_of = [&](std::string_view key, std::string_view ends) {
      const std::size_t first = header.find_first_not_of(": ", header.find(':', header.find(key)));
      if (first == std::string_view::npos) refuse("the header has no '" + std::string(key) + "'");
      return header.substr(first, header.find_first_of(ends, first) - first);
    };

    const std::string_view descr = value_of("descr", ",}");
    const auto names = split(descr, "'\" ");
    const auto type = names.size() == 1 ? npy_type(names[0]) : std::nullopt;
    if (!type) refuse("the dtype " + excerpt(descr) + " is not a boolean, an integer or a float");
    type_ = *type;

    const std::string_view order = value_of("fortran_order", ", }");
    by_column_ = order == "True";
    if (!by_column_ && order != "False") refuse("fortran_order is " + excerpt(order) + ", not True or False");

    const auto shape = split(value_of("shape", ")"), "(, L");
    if (shape.size() != 2) refuse("the array is " + std::to_string(shape.size()) + "-dimensional, not a matrix");
    rows_ = parse_count(source_, shape[0], "the number of rows");
    cols_ = parse_count(source_, shape[1], "the number of columns");
  }

  /// A word's worth of columns at a time, so that no second matrix is needed.
  void read_columns(MatrixView<Host> a) {
    Context<Host> context;
    HostMatrix strip(smaller(word_bits, cols_), rows_);
    for (Index first = 0; first < cols_; first += word_bits) {
      const MatrixView<Host> columns = strip.row_range(0, smaller(word_bits, cols_ - first));
      read_lines(columns, first);
      transpose(context, columns, a.col_range(first, columns.rows()));
    }
  }

  /// Fills the rows of `lines` with the array's rows or columns from `first_line` on.
  void read_lines(MatrixView<Host> lines, Index first_line) {
    for (Index line = 0; line < lines.rows(); ++line) {
      for (Index first = 0; first < lines.cols(); first += word_bits) {
        const Index count = smaller(word_bits, lines.cols() - first);
        const std::string_view bytes = source_.ahead(count * type_.size);
        if (std::ssize(bytes) < count * type_.size) refuse_cut();
        const Packed packed = pack(bytes, count);
        if (packed.strays != 0) refuse_entry(first_line + line, first + lowest_one(packed.strays));
        lines.row(line)[first / word_bits] = packed.ones;
        source_.skip(count * type_.size);
      }
    }
  }

  /// Which of up to 64 items are one, and which are neither zero nor one.
  struct Packed {
    Word ones = 0;
    Word strays = 0;
  };

  Packed pack(std::string_view items, Index count) const {
    if (type_.size == 1) return pack_items<std::uint8_t>(items, count);
    if (type_.size == 2) return pack_items<std::uint16_t>(items, count);
    return type_.size == 4 ? pack_items<std::uint32_t>(items, count) : pack_items<Word>(items, count);
  }

  template <class Item>
  Packed pack_items(std::string_view items, Index count) const {
    Packed packed;
    Index k = 0;
    if constexpr (sizeof(Item) == 1) {
      for (; k + 8 <= count && (load_bytes(&items[k]) & ~in_each_byte(1)) == 0; k += 8) {
        packed.ones |= gather_low_bits(load_bytes(&items[k])) << k;
      }
    }
    Word non_zero = 0;
    for (; k < count; ++k) {
      const Word item = load_bytes<Item>(&items[k * sizeof(Item)]);
      packed.ones |= static_cast<Word>(item == type_.one) << k;
      non_zero |= static_cast<Word>((item & ~type_.sign) != 0) << k;
    }
    packed.strays = non_zero & ~packed.ones;
    return packed;
  }

  [[noreturn]] void refuse(const std::string& cause) const { source_.refuse_at(no_line, cause); }
  [[noreturn]] void refuse_cut() const {
    refuse("the file ends before its " + shape_text(rows_, cols_) + " array does");
  }
  [[noreturn]] void refuse_entry(Index line, Index position) const {
    refuse("entry [" + std::to_string(by_column_ ? position : line) + ", " +
           std::to_string(by_column_ ? line : position) +
           "] is not 0 or 1; lists of positions and tables of shifts are not bit matrices");
  }

  Source& source_;
  NpyType type_{};
  bool by_column_ = false;
  Index rows_ = 0;
  Index cols_ = 0;
};

/// As uint8 in C order.
inline void write_npy(Sink& sink, ConstMatrixView<Host> a) {
  constexpr Index preamble_size = 10;
  constexpr Index data_alignment = 64;
  std::string header = "{'descr': '|u1', 'fortran_order': False, 'shape': (" + std::to_string(a.rows()) + ", " +
                       std::to_string(a.cols()) + "), }";
  header.resize(round_up(preamble_size + std::ssize(header) + 1, data_alignment) - preamble_size, ' ');
  header.back() = '\n';
  sink.put(npy_magic);
  sink.put_bytes(1, 2);  // version 1.0
  sink.put_bytes(header.size(), 2);
  sink.put(header);
  for (Index i = 0; i < a.rows() && !a.empty(); ++i) sink.put_bits(a.row(i), a.cols(), '\0');
}

}  // namespace bitloom::inline BITLOOM_ISA::detail

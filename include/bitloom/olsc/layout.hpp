// Which bits each check of a code covers, and in which column each bit lies.
//
// Data bit x q + y is the point (x, y). It lies on line x of class 0, and on line a x + y of each other class, whose
// slope a is zero in class 1. Check bit k + c q + v is the sum over line v of class c.
#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

#include <bitloom/core/scratch.hpp>
#include <bitloom/core/secret.hpp>
#include <bitloom/olsc/field.hpp>

namespace bitloom::inline BITLOOM_ISA::detail::olsc {

using Element = std::uint16_t;

template <class T>
SecretVector<T> counting(T first, Index count) {
  SecretVector<T> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

/// A Layout's tables, in the memory of a space.
struct Lines {
  int q;
  int classes;
  const Element* sums;
  /// a x and -a x, for each class and each x.
  const Element* rises;
  const Element* falls;
  const Index* columns;

  KOKKOS_FUNCTION int line_through(int c, int x, int y) const { return c == 0 ? x : sums[rises[c * q + x] * q + y]; }
};

class Layout {
 public:
  /// `slopes` are those of the classes from 2, and bit i lies in column columns[i].
  Layout(const bitloom::olsc::Parameters& its_parameters, SecretVector<Element> its_slopes,
         SecretVector<Index> its_columns)
      : parameters(its_parameters), slopes(std::move(its_slopes)), columns(std::move(its_columns)) {
    const Index q = parameters.order();
    const SmallField field(q);
    prime = field.is_prime();
    tables.reserve(q * (q + 4 * parameters.errors()));
    for (Index i = 0; i < q * q; ++i) tables.push_back(static_cast<Element>(field.add(i / q, i % q)));
    for (const bool falling : {false, true}) {
      tables.resize(tables.size() + 2 * q);
      for (const Index slope : slopes) {
        const Index factor = falling ? field.negative(slope) : slope;
        for (Index x = 0; x < q; ++x) tables.push_back(static_cast<Element>(field.multiply(factor, x)));
      }
    }
  }

  Lines lines(const Element* its_tables, const Index* its_columns) const {
    const Index q = parameters.order();
    const Index classes = 2 * parameters.errors();
    const Element* rises = its_tables + q * q;
    return {static_cast<int>(q), static_cast<int>(classes), its_tables, rises, rises + classes * q, its_columns};
  }

  bitloom::olsc::Parameters parameters;
  SecretVector<Element> slopes;
  SecretVector<Index> columns;
  SecretVector<Element> tables;
  bool prime = false;
};

/// A copy in work space.
template <class Space>
class ResidentLines : public Lines {
 public:
  ResidentLines(Context<Space>& context, const Layout& layout)
      : Lines{}, tables_(context, std::span(layout.tables)), columns_(context, std::span(layout.columns)) {
    static_cast<Lines&>(*this) = layout.lines(tables_.data(), columns_.data());
  }

 private:
  Scratch<Element, Space> tables_;
  Scratch<Index, Space> columns_;
};

}  // namespace bitloom::inline BITLOOM_ISA::detail::olsc

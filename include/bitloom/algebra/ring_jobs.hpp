// The work behind CyclicRing: rows of matrices go into work space, and results come back.
#pragma once

#include <bitloom/algebra/cyclic_inverse.hpp>
#include <bitloom/algebra/rotations.hpp>
#include <bitloom/kernels/pieces.hpp>

namespace bitloom::inline BITLOOM_ISA::detail {

struct RingProductJob {
  static constexpr Index host_piece = 8;
  static constexpr KernelUse host_kernel = host_cyclic_product;

  Stack a;
  Stack b;
  Stack out;

  template <class Space>
  struct Work {
    CyclicProduct<Space> product;
    Polynomials a;
    Polynomials b;
  };

  template <class Space>
  Work<Space> work(Arena& arena, Index capacity) const {
    return {{arena, out.cols}, Polynomials::in(arena, capacity, out.cols), Polynomials::in(arena, capacity, out.cols)};
  }

  template <class Engine, class Space>
  void run(const Engine& engine, const Work<Space>& work, Index first, Index count) const {
    take_rows(engine, a, first, 0, work.a.front(count));
    take_rows(engine, b, first, 0, work.b.front(count));
    work.product(engine, work.a, work.b, work.a.front(count));
    give_rows(engine, work.a.front(count), out, first);
  }
};

struct SparseProductJob {
  static constexpr Index host_piece = 8;
  static constexpr KernelUse host_kernel{"sparse cyclic multiply", "rotations"};

  Stack a;
  Supports b;
  Stack out;

  struct Work {
    OpenRotations rotations;
    Polynomials rows;
  };

  template <class Space>
  Work work(Arena& arena, Index capacity) const {
    return {{arena, capacity, out.cols}, Polynomials::in(arena, capacity, out.cols)};
  }

  template <class Engine>
  void run(const Engine& engine, const Work& work, Index first, Index count) const {
    const Polynomials rows = work.rows.front(count);
    take_rows(engine, a, first, 0, rows);
    work.rotations.load(engine, rows);
    clear_polynomials(engine, rows);
    work.rotations.run(engine, count, AddRotations{b, rows});
    give_rows(engine, rows, out, first);
  }
};

struct RingInverseJob {
  static constexpr Index host_piece = 1;
  static constexpr KernelUse host_kernel = host_cyclic_product;

  Stack a;
  Stack out;
  /// On the host: zero for each row that has an inverse.
  Word* defects;

  template <class Space>
  struct Work {
    CyclicInverse<Space> inverse;
    Polynomials a;
    Polynomials inverses;
    Word* defects;
  };

  template <class Space>
  Work<Space> work(Arena& arena, Index capacity) const {
    return {{arena, capacity, a.cols},
            Polynomials::in(arena, capacity, a.cols),
            Polynomials::in(arena, capacity, a.cols),
            arena.take(capacity)};
  }

  template <class Engine, class Space>
  void run(const Engine& engine, const Work<Space>& work, Index first, Index count) const {
    const Polynomials elements = work.a.front(count);
    const Polynomials inverses = work.inverses.front(count);
    take_rows(engine, a, first, 0, elements);
    work.inverse(engine, elements, inverses);
    work.inverse.check(engine, elements, inverses, work.defects);
    give_rows(engine, inverses, out, first);
    engine.fetch(defects + first, work.defects, count);
  }
};

struct RingSumWord {
  Stack a;
  Stack b;

  KOKKOS_FUNCTION Word operator()(Index row, Index word) const {
    return a.row(0, a.rows == 1 ? 0 : row)[word] ^ b.row(0, b.rows == 1 ? 0 : row)[word];
  }
};

}  // namespace bitloom::inline BITLOOM_ISA::detail

#include <algorithm>

#include "support/allocations.hpp"
#include "support/matrices.hpp"

namespace bitloom::test {
namespace {

/// Every call that writes into the caller's matrices, on inputs that differ with the seed.
template <class Space>
class Workload {
 public:
  explicit Workload(Index size)
      : order_(Random().permutation(size)), a_(size, size), b_(size, size), c_(size, size), wide_(size, 2 * size) {}

  void run(Context<Space>& context, Word seed) {
    fill_random_invertible(context, seed, a_);
    fill_random(context, seed, b_);
    fill_circulant(context, b_.row_range(0, 1), c_);
    add(context, a_, b_, c_);
    transpose(context, a_, c_);
    multiply(context, a_, b_, c_);
    multiply_add(context, a_, b_, c_);
    CHECK(is_zero(context, c_));
    multiply_vector(context, a_, b_.row_range(0, 1), c_.row_range(0, 1));
    permute_rows(context, a_, order_, c_);
    permute_columns(context, a_, order_, c_);
    CHECK(inverse(context, a_, c_));
    CHECK(solve(context, a_, b_, c_));
    stack_columns(context, a_, b_, wide_);
    CHECK(std::ssize(echelonize(context, wide_)) == a_.rows());
    extract_block(context, wide_, 0, a_.cols(), b_);
    CHECK(equal(context, b_, c_));
    CHECK(std::ssize(echelonize(context, a_, c_)) == a_.rows());
  }

 private:
  Indices order_;
  Matrix<Space> a_;
  Matrix<Space> b_;
  Matrix<Space> c_;
  Matrix<Space> wide_;
};

}  // namespace

#ifdef KOKKOS_ENABLE_OPENMP
TEST_CASE("work is shared among the threads of the Context's instance, not those of the default one") {
  constexpr Index endless = Index{1} << 40;
  CHECK(detail::workers_for(Context<Kokkos::OpenMP>(Kokkos::OpenMP(1)), endless) == 1);
  CHECK(detail::workers_for(Context<Kokkos::OpenMP>(), endless) == Kokkos::OpenMP().concurrency());
}
#endif

TEST_CASE_TEMPLATE("a warm Context allocates nothing", Space, BITLOOM_TEST_SPACES) {
  for (const Index size : {70, 2200}) {
    CAPTURE(size);
    Workload<Space> workload(size);
    const AllocationLog<Space> log;
    {
      Context<Space> context;
      workload.run(context, 1);
      const Index when_warm = log.allocations();
      CHECK(when_warm > 0);
      CHECK(log.held_bytes() >= context.workspace_bytes());
      workload.run(context, 2);
      CHECK(log.allocations() == when_warm);
    }
    CHECK(log.held_bytes() == 0);
  }
}

TEST_CASE_TEMPLATE("a Context runs on the caller's instance, and lists its kernels", Space, BITLOOM_TEST_SPACES) {
  const Space instance = Kokkos::Experimental::partition_space(Space(), 1)[0];
  Context<Space> context(instance);
  CHECK((context.space() == instance));
  CHECK(context.kernels_used().empty());
  CHECK(context.workspace_bytes() == 0);

  const auto a = random_matrix<Space>(600, 600, 1);
  Matrix<Space> c(context, 600, 600);
  multiply(context, a, a, c);
  multiply(context, a, a, c);
  context.fence();
  CHECK(is_product(bits_of(c), bits_of(a), bits_of(a)));
  CHECK(std::count_if(context.kernels_used().begin(), context.kernels_used().end(),
                      [](const KernelUse& use) { return use.operation == "multiply"; }) == 1);
  Workload<Space>(600).run(context, 1);
}

}  // namespace bitloom::test

#include "support/matrices.hpp"

namespace bitloom::test {
namespace {

/// Calls multiply(a, b, c, update) on windows in every layout.
template <class Space, class Multiply>
void check_secret_product(Index rows, Index inner, Index cols, const Multiply& multiply) {
  INFO(rows, "x", inner, " times ", inner, "x", cols);
  Random random;
  const Bits a = random.matrix(rows, inner);
  const Bits b = random.matrix(inner, cols);
  const Bits before = random.matrix(rows, cols);
  const Bits product = oracle::product(a, b);
  for (const Layout layout : layouts) {
    CAPTURE(layout);
    const Window<Space> left(a, layout);
    const Window<Space> right(b, layout);
    const Window<Space> assigned(before, layout);
    const Window<Space> added(before, layout);
    multiply(left.view(), right.view(), assigned.view(), detail::Update::assign);
    multiply(left.view(), right.view(), added.view(), detail::Update::add);
    CHECK(assigned.holds(product));
    CHECK(added.holds(oracle::sum(before, product)));
    CHECK(left.holds(a));
    CHECK(right.holds(b));
  }
}

template <class Space, class Multiply>
void check_secret_products(const Multiply& multiply) {
  check_secret_product<Space>(1, 1, 1, multiply);
  for (const Index size : around({4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048})) {
    check_secret_product<Space>(size, 70, 140, multiply);
    check_secret_product<Space>(70, size, 140, multiply);
    check_secret_product<Space>(70, 140, size, multiply);
  }
  check_secret_product<Space>(300, 2100, 2200, multiply);
  Random random;
  for (int trial = 0; trial < 30; ++trial) {
    const Index rows = random.size(10);
    const Index inner = random.size(12);
    check_secret_product<Space>(rows, inner, random.size(12), multiply);
  }
}

template <class Core>
void check_core() {
  using View = MatrixView<detail::Host>;
  check_secret_products<detail::Host>([](View a, View b, View c, detail::Update update) {
    const Index words = Core::work_words(a.rows(), a.cols(), b.cols());
    const auto work = resident<detail::Host>(std::vector<Word>(words, 0xd1b54a32d192ed03));
    Core::multiply(a, b, c, update, work.data());
  });
}

/// Calls body(engine) with what runs constant-time code on `Space`.
template <class Space, class Body>
void on_each_engine(const Body& body) {
  if constexpr (detail::on_host<Space>) {
    detail::Arena counting;
    [[maybe_unused]] const detail::CallingThread sizing(counting);
    std::vector<Word> work(counting.words(), 0xd1b54a32d192ed03);
    detail::Arena arena(work.data());
    body(detail::CallingThread(arena));
  } else {
    Context<Space> context;
    on_each_secret_backend(context, [&] { body(detail::OnDevice<Space>(context)); });
  }
}

/// A window's rows as `count` matrices.
template <class Space>
detail::Stack stack_of(MatrixView<Space> all, Index count) {
  const Index rows = all.rows() / count;
  return {all.data(), rows, all.cols(), all.stride(), count, rows * all.stride()};
}

template <class Space, class Engine>
void check_stacked_product(const Engine& engine, Index count, Index rows, Index inner, Index cols) {
  INFO(count, " of ", rows, "x", inner, " times ", inner, "x", cols);
  Random random;
  const Bits a = random.matrix(count * rows, inner);
  const Bits b = random.matrix(count * inner, cols);
  const Bits before = random.matrix(count * rows, cols);
  Bits products(count * rows, cols);
  for (Index item = 0; item < count; ++item) {
    const Bits product = oracle::product(Bits(a.row(item * rows), rows, inner, a.row_words()),
                                         Bits(b.row(item * inner), inner, cols, b.row_words()));
    std::copy(product.row(0), product.row(rows), products.row(item * rows));
  }
  for (const Layout layout : layouts) {
    CAPTURE(layout);
    const Window<Space> left(a, layout);
    const Window<Space> right(b, layout);
    for (const detail::Update update : {detail::Update::assign, detail::Update::add}) {
      const Window<Space> c(before, layout);
      engine.multiply(stack_of(left.view(), count), stack_of(right.view(), count), stack_of(c.view(), count), update);
      CHECK(c.holds(update == detail::Update::add ? oracle::sum(before, products) : products));
    }
  }
}

}  // namespace

TEST_CASE("constant-time multiply: the portable core") { check_core<detail::MaskedCore>(); }

#if defined(BITLOOM_BACKEND_SIMD) && defined(__AVX2__)
TEST_CASE("constant-time multiply: the byte-shuffle core") { check_core<detail::simd::ShuffleProduct>(); }
#endif

#if defined(BITLOOM_BACKEND_SIMD) && defined(BITLOOM_HAS_GFNI)
TEST_CASE("constant-time multiply: the GFNI core") { check_core<detail::simd::GfniProduct>(); }
#endif

TEST_CASE_TEMPLATE("constant-time multiply: one product, beside each boundary", Space, BITLOOM_TEST_SPACES) {
  using View = MatrixView<Space>;
  on_each_engine<Space>([](const auto& engine) {
    check_secret_products<Space>([&](View a, View b, View c, detail::Update update) {
      engine.multiply(stack_of(a, 1), stack_of(b, 1), stack_of(c, 1), update);
    });
  });
}

TEST_CASE_TEMPLATE("constant-time multiply: each matrix of a batch has its own factors", Space, BITLOOM_TEST_SPACES) {
  on_each_engine<Space>([](const auto& engine) {
    check_stacked_product<Space>(engine, 2, 1, 1, 1);
    check_stacked_product<Space>(engine, 3, 64, 768, 1000);
    check_stacked_product<Space>(engine, 3, 301, 64, 1000);
    check_stacked_product<Space>(engine, 5, 33, 131, 67);
    // More matrices than a GPU's grid has rows.
    if (!detail::on_host<Space>) check_stacked_product<Space>(engine, 65540, 1, 3, 2);
  });
}

}  // namespace bitloom::test

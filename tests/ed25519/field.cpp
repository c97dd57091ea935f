// Each form of the field at the edges of its bounds, where random numbers never go.
#include "ed25519/calls.hpp"

namespace bitloom::test::field_test {
namespace {

// nvcc's device pass knows neither vectors nor the host's forms.
#ifndef BITLOOM_ON_DEVICE

namespace curve = detail::curve;

template <class Form, int magnitude>
curve::Element<Form, magnitude> largest() {
  curve::Element<Form, magnitude> a;
  for (int i = 0; i < Form::count; ++i) {
    const Word unit = Word{1} << curve::limb_width(Form::count, i);
    a.limbs[i] = detail::broadcast<typename Form::Limb>(
        static_cast<detail::ItemOf<typename Form::Limb>>(magnitude * (unit + unit / 128)));
  }
  return a;
}

template <class Form, int A, int B>
bool equal(const curve::Element<Form, A>& a, const curve::Element<Form, B>& b) {
  return detail::item_of(curve::mask_if_nought(curve::tight(a) - curve::tight(b)), 0) != 0;
}

template <class Form>
bool is_tight(const curve::Element<Form>& a) {
  for (int i = 0; i < Form::count; ++i) {
    if (detail::item_of(a.limbs[i], 0) > detail::item_of(largest<Form, 1>().limbs[i], 0)) return false;
  }
  return true;
}

template <class Form>
void check_bounds() {
  INFO(std::string(Form::name));
  const auto left = largest<Form, Form::left_limit>();
  const auto right = largest<Form, Form::right_limit>();
  const auto reduced = [](const auto& a) { return curve::element_of<Form>(curve::number_of(curve::tight(a))); };
  CHECK(equal(left * right, reduced(left) * reduced(right)));
  CHECK(equal(square(right), reduced(right) * reduced(right)));
  CHECK(equal(-left + left, curve::Element<Form>{}));
  CHECK_FALSE(equal(left, curve::Element<Form>{}));
  CHECK(is_tight(left * right));
  CHECK(is_tight(square(right)));
  CHECK(is_tight(curve::tight(largest<Form, 31>())));
  for (Word past = 0; past < 19; ++past) {
    const auto number = curve::number_of(curve::constant<Form>(past - 19, ~Word{0}, ~Word{0}, ~Word{0}));
    CHECK(detail::item_of(number[0], 0) == past);
    CHECK(detail::item_of(number[1] | number[2] | number[3], 0) == 0);
  }
}

TEST_CASE("the field: no limb overflows at the largest magnitudes") {
  check_bounds<curve::FiveLimbs>();
  check_bounds<curve::TenLimbs<Word>>();
  check_bounds<curve::TenLimbs<detail::Wide<Word>>>();
  check_bounds<curve::FormOf<curve::HostLane>>();
}

#endif

}  // namespace
}  // namespace bitloom::test::field_test

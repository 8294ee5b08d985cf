#pragma once

namespace fairdelve::base {

/// Joins lambdas into one visitor for `std::visit`.
template <class... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};

template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

}  // namespace fairdelve::base

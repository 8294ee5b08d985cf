#include "base/parallel.hpp"

#include <vector>

#include <gmock/gmock.h>

#include "tests/support/refusal.hpp"

namespace fairdelve::base {
namespace {

TEST(ParallelFor, CallsEachIndexOnce) {
  for (const std::size_t count : {0, 1, 10'000}) {
    std::vector<int> calls(count);
    parallel_for(count, [&](std::size_t index) { ++calls.at(index); });
    EXPECT_EQ(calls, std::vector<int>(count, 1));
  }
}

TEST(ParallelFor, StopsAtAFailureAndRethrowsIt) {
  const auto fail_once = [](std::size_t index) {
    if (index == 5) throw InputError("five");
  };
  EXPECT_EQ(testing::refusal_of([&] { parallel_for(SIZE_MAX / 2, fail_once); }), "five");
}

}  // namespace
}  // namespace fairdelve::base

#include "server/registry/standing_orders.hpp"

namespace fairdelve::server {
namespace {

/// An erased name may live on in a session or a game, but hardly for this long.
constexpr base::Millis kErasuresMatterForMs = 7 * kMsPerDay;

}  // namespace

void StandingOrders::refresh(Store& store, net::Executor& executor, std::function<void(bool)> then) {
  store.look_up(ask::Orders{executor.now() - kErasuresMatterForMs}, executor,
                [this, then = std::move(then)](const std::optional<OrdersInForce>& found) {
                  if (found) {
                    const std::scoped_lock lock(mutex_);
                    in_force_ = std::make_shared<OrdersInForce>(*found);
                  }
                  then(found.has_value());
                });
}

std::shared_ptr<const OrdersInForce> StandingOrders::in_force() const {
  const std::scoped_lock lock(mutex_);
  return in_force_;
}

}  // namespace fairdelve::server

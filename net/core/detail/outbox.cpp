#include "net/core/detail/outbox.hpp"

#include <utility>

#include <boost/asio/post.hpp>

namespace fairdelve::net::detail {
namespace {

/// Some sixty views. More would only keep the first of them waiting.
constexpr std::size_t kFullBytes = 32'768;

}  // namespace

void Outbox::add(Sender& sender, int descriptor, asio::const_buffer bytes) {
  if (parcels_.empty() || parcels_.back().sender != &sender) parcels_.push_back({&sender, descriptor});
  parcels_.back().size += bytes.size();
  bytes_.append(static_cast<const char*>(bytes.data()), bytes.size());
  if (bytes_.size() >= kFullBytes || parcels_.size() == Ring::kMostTransfers) {
    send_all();
  } else if (!std::exchange(is_posted_, true)) {
    asio::post(context_, [this] {
      is_posted_ = false;
      send_all();
    });
  }
}

void Outbox::send_all() {
  Ring::Transfers sends;
  asio::mutable_buffer rest = asio::buffer(bytes_);
  for (const Parcel& parcel : parcels_) {
    sends.push_back({parcel.descriptor, asio::buffer(rest, parcel.size)});
    rest += parcel.size;
  }
  ring_.send(sends);
  for (std::size_t i = 0; i < sends.size(); ++i) {
    parcels_[i].sender->send_from_outbox(sends[i].bytes + sends[i].done);
  }
  parcels_.clear();
  bytes_.clear();
}

}  // namespace fairdelve::net::detail

#include "net/core/detail/socket.hpp"

#include <gmock/gmock.h>
#include <sys/socket.h>

#include "net/core/run_and_wait.hpp"
#include "tests/net/recording.hpp"
#include "tests/support/raw_socket.hpp"

namespace fairdelve::net::detail {
namespace {

struct Ends {
  Ends() {
    std::array<int, 2> numbers{};
    EXPECT_EQ(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, numbers.data()), 0);
    near = base::Descriptor(numbers[0]);
    far = base::Descriptor(numbers[1]);
  }

  base::Descriptor near;
  base::Descriptor far;
};

/// A socket whose poller gathers, and its peer.
struct SocketPair {
  explicit SocketPair(EventLoop& loop, Ends ends = {})
      : socket(std::make_unique<Socket>(loop)), peer_number(ends.far.number()), peer(std::move(ends.far)) {
    socket->open(std::move(ends.near));
    socket->be_served(Poller::Manner::gathering);
  }

  void write(std::string_view text) const {
    ErrorCode error;
    EXPECT_EQ(socket->write_some(asio::buffer(text), error), text.size());
  }

  bool has_peer_got_any() const {
    char byte = 0;
    return ::recv(peer_number, &byte, 1, MSG_DONTWAIT | MSG_PEEK) > 0;
  }

  std::unique_ptr<Socket> socket;
  int peer_number;
  testing::RawSocket peer;
};

/// With a ring and without.
class BusySocket : public ::testing::TestWithParam<bool> {
 public:
  BusySocket() {
    run_and_wait(loop, [this] {
      if (GetParam()) Pollers::of(loop).ring().open();
      for (auto* pair : {&first, &second, &noise_}) *pair = std::make_unique<SocketPair>(loop);
    });
  }
  ~BusySocket() override {
    run_and_wait(loop, [this] {
      for (auto* pair : {&first, &second, &noise_}) pair->reset();
    });
  }

 protected:
  void SetUp() override {
    if (GetParam() && !Pollers::of(loop).ring().is_open()) GTEST_SKIP() << "this system refuses io_uring";
  }

  /// Reads from the first socket until it has heard of its end twice.
  void read_on(ErrorCode error = {}, std::size_t count = 0) {
    text_.append(space_.data(), count);
    if (error) texts_at_the_end.add(text_);
    if (texts_at_the_end.items().size() == 2) return;
    first->socket->async_read_some(asio::buffer(space_), std::bind_front(&BusySocket::read_on, this));
    texts.add(text_);
  }

  /// Feeds the poller events until it is busy, which it then stays for as long as the task runs.
  void while_busy(const Task& act) {
    loop.post([this, act] { make_noise(act); });
    acts_.wait_for(1);
  }

  EventLoop loop;
  std::unique_ptr<SocketPair> first;
  std::unique_ptr<SocketPair> second;
  Recording<std::string> texts;
  Recording<std::string> texts_at_the_end;

 private:
  void make_noise(const Task& act) {
    if (Pollers::of(loop).poller(Poller::Manner::gathering).is_busy()) {
      act();
      acts_.add(true);
      return;
    }
    noise_->peer.write("!");
    noise_->socket->async_read_some(asio::buffer(noise_space_), [this, act](ErrorCode error, std::size_t) {
      if (!error) make_noise(act);
    });
  }

  std::unique_ptr<SocketPair> noise_;
  std::array<char, 2> noise_space_{};
  std::array<char, 4> space_{};
  std::string text_;
  Recording<bool> acts_;
};

TEST_P(BusySocket, SendsOnceTheTaskIsDoneAndKeepsEachStreamInOrder) {
  while_busy([this] {
    first->write("a");
    first->write("b");
    second->write("1");
    first->write("c");
    second->write("2");
    EXPECT_FALSE(first->has_peer_got_any());
  });
  EXPECT_EQ(first->peer.read(3), "abc");
  EXPECT_EQ(second->peer.read(2), "12");
}

TEST_P(BusySocket, SendsItsLastWordsBeforeItClosesOrStops) {
  while_busy([this] {
    first->write("closed");
    first->socket->close();
    second->write("stopped");
    second->socket->stop_sending();
  });
  EXPECT_EQ(first->peer.read_to_end(), "closed");
  EXPECT_EQ(second->peer.read_to_end(), "stopped");
}

TEST_P(BusySocket, SendsItsLastWordsBeforeItIsDestroyed) {
  while_busy([this] {
    first->write("gone");
    first->socket.reset();
  });
  EXPECT_EQ(first->peer.read_to_end(), "gone");
}

TEST_P(BusySocket, SaysWhenTheKernelIsFullAndLosesNothing) {
  std::string written;
  while_busy([&] {
    for (int piece = 0; !first->socket->has_unsent() && piece < 10'000; ++piece) {
      const std::string text = std::to_string(piece) + std::string(1000, '.');
      first->write(text);
      second->write(".");  // So that the pieces don't join.
      written += text;
    }
    EXPECT_TRUE(first->socket->has_unsent());
    first->write("end");
    first->socket->stop_sending();
  });
  EXPECT_TRUE(first->peer.read_to_end() == written + "end");
}

TEST_P(BusySocket, TellsItsReaderOfASendThatFailedLater) {
  Recording<ErrorCode> endings;
  std::array<char, 8> space{};
  while_busy([&] {
    ::shutdown(first->peer_number, SHUT_RD);
    first->socket->async_read_some(asio::buffer(space),
                                   [&](ErrorCode error, std::size_t) { endings.add(error); });
    first->write("unwanted");
  });
  EXPECT_EQ(endings.first(), asio::error::eof);
}

TEST_P(BusySocket, ReadsMoreThanOneReadHolds) {
  while_busy([this] {
    first->peer.write("abcdefghij");
    read_on();
  });
  EXPECT_THAT(texts.wait_for(4), ::testing::ElementsAre("", "abcd", "abcdefgh", "abcdefghij"));
}

TEST_P(BusySocket, HearsOfAnEndThatCameWithTheLastBytesAsOftenAsItReads) {
  while_busy([this] {
    first->peer.write("ab");
    ::shutdown(first->peer_number, SHUT_WR);
    read_on();
  });
  EXPECT_THAT(texts_at_the_end.wait_for(2), ::testing::ElementsAre("ab", "ab"));
}

TEST_P(BusySocket, MayBeClosedByTheReaderOfAnotherInItsBatch) {
  std::array<std::array<char, 8>, 2> spaces{};
  Recording<ErrorCode> endings;
  const auto close_both = [&](ErrorCode error, std::size_t) {
    first->socket->close();
    second->socket->close();
    endings.add(error);
  };
  while_busy([&] {
    first->peer.write("a");
    second->peer.write("b");
    first->socket->async_read_some(asio::buffer(spaces[0]), close_both);
    second->socket->async_read_some(asio::buffer(spaces[1]), close_both);
  });
  EXPECT_THAT(endings.wait_for(2), ::testing::ElementsAre(ErrorCode(), asio::error::operation_aborted));
}

INSTANTIATE_TEST_SUITE_P(Loop, BusySocket, ::testing::Bool());

TEST(Ring, DoesWhatItCanWithoutWaiting) {
  Ring ring;
  ring.open();
  if (!ring.is_open()) GTEST_SKIP() << "this system refuses io_uring";
  const Ends roomy;
  const Ends flooded;
  const Ends deaf;
  ::shutdown(deaf.far.number(), SHUT_RD);
  std::string flood(10'000'000, '.');
  std::string word = "word";
  Ring::Transfers sends{{deaf.near.number(), asio::buffer(word)},
                        {flooded.near.number(), asio::buffer(flood)},
                        {-1, asio::buffer(word)},
                        {roomy.near.number(), asio::buffer(word)}};
  ring.send(sends);
  EXPECT_EQ(sends[0].done, 0U);
  EXPECT_THAT(sends[1].done, ::testing::AllOf(::testing::Gt(0U), ::testing::Lt(flood.size())));
  EXPECT_EQ(sends[2].done, 0U);
  EXPECT_EQ(sends[3].done, 4U);

  sends = {{flooded.near.number(), asio::buffer(flood)}};
  ring.send(sends);
  EXPECT_EQ(sends[0].done, 0U);

  std::string space(8, '-');
  Ring::Transfers reads{{roomy.near.number(), asio::buffer(space)},
                        {roomy.far.number(), asio::buffer(space)}};
  ring.receive(reads);
  EXPECT_EQ(reads[0].done, 0U);
  EXPECT_EQ(reads[1].done, 4U);
  EXPECT_EQ(space, "word----");
}

}  // namespace
}  // namespace fairdelve::net::detail

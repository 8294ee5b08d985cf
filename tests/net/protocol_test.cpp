#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/json.hpp"
#include "net/protocol/client_messages.hpp"
#include "net/protocol/server_messages.hpp"
#include "tests/support/property.hpp"
#include "tests/support/refusal.hpp"

namespace fairdelve::net::protocol {
namespace {

template <class Message>
Message read_as(std::string_view text) {
  return std::get<Message>(read_request(text).message);
}

/// With its keys sorted and no white space. Throws unless it is strict JSON.
std::string sorted(std::string_view json) {
  return base::JsonDocument(json).root().dump();
}

TEST(ClientMessages, AreReadByTheirType) {
  const auto hello = read_as<Hello>(R"({"type":"hello","name":"Zoë","token":"t"})");
  EXPECT_EQ(hello.name, "Zoë");
  EXPECT_EQ(hello.token, "t");
  EXPECT_EQ(read_as<OfferRequest>(R"({"type":"fairness_offer_request","generator":"rooms"})").generator,
            "rooms");
  const auto start = read_as<Start>(R"({"clientSeed":" \u00e9 ","gameId":"g","type":"start"})");
  EXPECT_EQ(start.game_id, "g");
  EXPECT_EQ(start.client_seed, " é ");
  const auto move = read_as<PlayerMove>(R"({"type":"player_move","turn":7.0,"direction":"up"})");
  EXPECT_EQ(move.turn, 7);
  EXPECT_EQ(move.direction, "up");
  EXPECT_TRUE(std::holds_alternative<Forfeit>(read_request(R"({"type":"forfeit"})").message));
  EXPECT_EQ(read_as<UnknownMessage>(R"({"type":"Hello"})").type, "Hello");
}

TEST(ClientMessages, MayLeaveOutOptionalFieldsAndAddOthers) {
  const auto hello = read_as<Hello>(R"({"type":"hello","token":null,"colour":[1]})");
  EXPECT_EQ(hello.name, std::nullopt);
  EXPECT_EQ(hello.token, std::nullopt);
  EXPECT_EQ(read_as<OfferRequest>(R"({"type":"fairness_offer_request"})").generator, std::nullopt);
}

TEST(ClientMessages, AreRefusedWithTheFieldAtFault) {
  const std::string bad_turn = "turn must be a whole number, 0 or more";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "it is empty"},
      {"hello", "it is not valid JSON"},
      {"[]", "it must be an object"},
      {"{}", "type is missing"},
      {R"({"type":1})", "type must be a string"},
      {R"({"type":"hello","type":"forfeit"})", R"(the key "type" appears twice)"},
      {R"({"type":"hello","name":5})", "name must be a string"},
      {R"({"type":"hello","token":{}})", "token must be a string"},
      {R"({"type":"fairness_offer_request","generator":true})", "generator must be a string"},
      {R"({"type":"start","clientSeed":"s"})", "gameId is missing"},
      {R"({"type":"start","gameId":"g","clientSeed":42})", "clientSeed must be a string"},
      {R"({"type":"start","gameId":"g","clientSeed":"\ud800"})", "it is not valid JSON"},
      {R"({"type":"player_move","turn":0})", "direction is missing"},
      {R"({"type":"player_move","direction":"up"})", "turn is missing"},
      {R"({"type":"player_move","direction":"up","turn":-1})", bad_turn},
      {R"({"type":"player_move","direction":"up","turn":0.5})", bad_turn},
      {R"({"type":"player_move","direction":"up","turn":"0"})", bad_turn},
      {R"({"type":"player_move","direction":"up","turn":18446744073709551615})", bad_turn}};
  for (const auto& bad : cases) {
    EXPECT_THAT(testing::refusal_of([&] { read_request(bad.first); }), ::testing::StartsWith(bad.second))
        << bad.first;
  }
}

TEST(ClientMessages, AreWrittenAsTheyAreRead) {
  for (const char* text : {R"({"type":"hello"})",
                           R"({"type":"hello","name":"\"Zoë\\\n\u0000","token":""})",
                           R"({"type":"fairness_offer_request"})",
                           R"({"type":"fairness_offer_request","generator":"rooms"})",
                           R"({"type":"start","gameId":"g","clientSeed":"\",\"type\":\"forfeit"})",
                           R"({"type":"player_move","turn":9007199254740991,"direction":"wait"})",
                           R"({"type":"forfeit"})",
                           R"({"type":"seal","gameId":"g","seedHash":"ab"})",
                           R"({"type":"match_join","mode":"race"})",
                           R"({"type":"match_join","mode":"coop","generator":"maze","room":"\"","seats":3})",
                           R"({"type":"match_rematch","gameId":"g"})",
                           R"({"type":"match_leave"})",
                           R"({"type":"ping"})",
                           R"({"type":"rename","name":""})",
                           R"({"type":"match_start"})",
                           R"({"type":"match_join","mode":"race","room":"r","hold":true,"after":"g"})",
                           R"({"type":"player_move","turn":1,"direction":"up","ifClear":true})",
                           R"({"type":"spectate","gameId":"g"})",
                           R"({"type":"spectate_leave"})",
                           R"({"type":"da\"nce"})"}) {
    EXPECT_EQ(write_client_message(read_request(text).message), text);
  }
}

std::string any_text_of(const std::vector<std::string>& pieces) {
  std::string text;
  for (int left = *rc::gen::inRange(0, 4); left > 0; --left) text += *rc::gen::elementOf(pieces);
  return text;
}

std::string reading_of(const std::string& text) {
  try {
    const Request request = read_request(text);
    return with_id(write_client_message(request.message), request.id);
  } catch (const base::InputError& /*refusal*/) {
    return "refused";
  }
}

TEST(ClientMessages, MeanTheSameWithAndWithoutATree) {
  testing::check_property(
      [] {
        const std::string move = R"({"type":"player_move","turn":)" +
                                 any_text_of({"0", "7", "12", "900719925474099", "-", ".", "e"}) +
                                 R"(,"direction":")" +
                                 any_text_of({"up", "wait", "A", "\\", "u0061", "\"", "}", "\n"}) + R"("})";
        // After a space, only nlohmann reads it.
        RC_ASSERT(reading_of(move) == reading_of(" " + move));
      },
      3000);
}

TEST(ClientMessages, HaveTheSameIdAndFlagWithAndWithoutATree) {
  for (const std::string start :
       {R"({"type":"player_move","turn":3,"direction":"up")", R"({"type":"receipt_request")"}) {
    for (const char* flag : {"", R"(,"ifClear":true)", R"(,"ifClear":false)", R"(,"ifClear":truer)"}) {
      for (const char* id :
           {"", R"(,"id":0)", R"(,"id":17)", R"(,"id":017)", R"(,"id":-1)", R"(,"id":1.0)", R"(,"id":)",
            R"(,"id":"7")", R"(,"id":9007199254740991)", R"(,"id":9007199254740992)", R"(,"id":1,"id":2)"}) {
        for (const char* end : {"}", "", "}}", ",}"}) {
          const std::string text = start + flag + id + end;
          EXPECT_EQ(reading_of(text), reading_of(" " + text)) << text;
        }
      }
    }
  }
}

TEST(Messages, AreWrittenAsNlohmannWritesThem) {
  using Tree = nlohmann::ordered_json;
  testing::check_property([] {
    const std::string text = any_text_of({"a", "\"", "\\", "/", "\n", "\x1f", "\x7f", "é", "\u2028", {'\0'}});
    const auto turn = *rc::gen::arbitrary<std::int64_t>();
    const Tree move{{"type", "player_move"}, {"turn", turn}, {"direction", text}};
    RC_ASSERT(write_client_message(PlayerMove{turn, text}) == move.dump());
    const Tree view{{"turn", turn}, {"theme", text}};
    Tree update{{"type", "game_update"}, {"gameId", text}};
    update.update(view);
    RC_ASSERT(open_game_update(text).members_of({view.dump()}).close_object().str() == update.dump());
  });
}

TEST(ServerMessages, HoldTheirFields) {
  const ServerInfo info{.server_key = "ab", .generators = {"rooms", "maze"}, .modes = {{"race", {"maze"}}}};
  base::JsonWriter info_alone;
  write_info(info_alone.open_object(), info);
  const std::vector<std::pair<std::string, std::string>> cases{
      {info_alone.close_object().str(),
       R"({"serverKey":"ab","protocol":1,"generators":["rooms","maze"],"modes":{"race":["maze"]}})"},
      {welcome(info, {"p", "t", "Ada", "g", true}),
       R"({"type":"welcome","protocol":1,"playerId":"p","token":"t","serverKey":"ab",
           "generators":["rooms","maze"],"modes":{"race":["maze"]},"name":"Ada","lastGameId":"g","resumes":true})"},
      {welcome({}, {"p", "t"}),
       R"({"type":"welcome","protocol":1,"playerId":"p","token":"t","serverKey":"","generators":[],
           "modes":{},"name":null,"lastGameId":null,"resumes":false})"},
      {fairness_offer(R"({"body":1})"), R"({"type":"fairness_offer","offer":{"body":1}})"},
      {game_start({R"({"body":2})"}), R"({"type":"game_start","gameProof":{"body":2}})"},
      {game_start({.game_proof_json = R"({"body":2})",
                   .offer_json = R"({"body":1})",
                   .explored_json = R"({"x":3})"}),
       R"({"type":"game_start","gameProof":{"body":2},"offer":{"body":1},"resumed":true,"explored":{"x":3}})"},
      {open_game_update("g").member("turn", 4).close_object().str(),
       R"({"type":"game_update","gameId":"g","turn":4})"},
      {game_event("descend", 2, 3), R"({"type":"game_event","event":"descend","depth":2,"maxDepth":3})"},
      {game_over("g", "caught", R"({"version":1})"),
       R"({"type":"game_over","gameId":"g","outcome":"caught","proof":{"version":1}})"},
      {error(ErrorCode::blocked, "a \"b\"\n"), R"({"type":"error","code":"blocked","message":"a \"b\"\n"})"},
      {wrong_turn(5),
       R"({"type":"error","code":"wrong_turn","message":"The next move is turn 5.","turn":5})"},
      {rate_limited(250),
       R"({"type":"error","code":"rate_limited","message":"That is more than the rate limit allows.",
           "retryAfterMs":250})"},
      {unavailable("Full.", 1000),
       R"({"type":"error","code":"unavailable","message":"Full.","retryAfterMs":1000})"}};
  for (const auto& [written, expected] : cases) EXPECT_EQ(sorted(written), sorted(expected));
}

TEST(ServerMessages, NameEveryErrorCode) {
  using enum ErrorCode;
  std::string names;
  for (const ErrorCode code : {bad_message, unknown_type, hello_first, bad_token, in_game, no_offer, no_game,
                               too_fast, wrong_turn, blocked, rate_limited, unavailable}) {
    names.append(name_of(code)).append(" ");
  }
  EXPECT_EQ(
      names,
      "bad_message unknown_type hello_first bad_token in_game no_offer no_game too_fast wrong_turn blocked "
      "rate_limited unavailable ");
}

}  // namespace
}  // namespace fairdelve::net::protocol

#pragma once

#include "config/options.hpp"

/// Who gets in, how, and how much they may ask.
namespace fairdelve::config::options {

inline constexpr Option kTlsCertFile{
    .variable = "TLS_CERT_FILE",
    .kind = OptionKind::text,
    .min = 1,
    .max = kMaxTextBytes,
    .help = "The certificate chain, in PEM. With it the port speaks TLS alone",
};
inline constexpr Option kTlsKeyFile{
    .variable = "TLS_KEY_FILE",
    .kind = OptionKind::text,
    .min = 1,
    .max = kMaxTextBytes,
    .help = "Its private key, in PEM. SIGHUP reads both again",
};
inline constexpr Option kTrustedProxies{
    .variable = "TRUSTED_PROXIES",
    .kind = OptionKind::text,
    .min = 1,
    .max = kMaxTextBytes,
    .help = "Addresses and networks whose X-Forwarded-For is believed, with commas between",
};
inline constexpr Option kAllowedOrigins{
    .variable = "ALLOWED_ORIGINS",
    .kind = OptionKind::text,
    .min = 1,
    .max = kMaxTextBytes,
    .help =
        "The only other sites whose pages may connect or frame the game, such as https://example.org, with "
        "commas between",
};
inline constexpr Option kTicketSecret{
    .variable = "TICKET_SECRET",
    .kind = OptionKind::text,
    .min = 32,
    .max = kMaxTextBytes,
    .help = "What your site signs tickets with, at least 32 bytes",
};
inline constexpr Option kTicketsRequired{
    .variable = "TICKETS_REQUIRED",
    .kind = OptionKind::choice,
    .choices = kTrueFalse,
    .default_text = "false",
    .help = "Refuses players who have no ticket",
};
inline constexpr Option kTicketAudience{
    .variable = "TICKET_AUDIENCE",
    .kind = OptionKind::text,
    .min = 1,
    .max = kMaxTextBytes,
    .help = "What each ticket's aud must name, so that another server's ticket is refused",
};
inline constexpr Option kAllowBeatableOdds{
    .variable = "ALLOW_BEATABLE_ODDS",
    .kind = OptionKind::choice,
    .choices = kTrueFalse,
    .default_text = "false",
    .help = "Takes bets even under rules where a good player wins more than they stake",
};
inline constexpr Option kAdminToken{
    .variable = "ADMIN_TOKEN",
    .kind = OptionKind::text,
    .min = 32,
    .max = kMaxTextBytes,
    .help = "Opens the console at /admin/ to whoever has it, at least 32 bytes",
};
inline constexpr Option kSiteName{
    .variable = "SITE_NAME",
    .kind = OptionKind::text,
    .min = 1,
    .max = 64,
    .default_text = "fairdelve",
    .help = "The name in the pages' titles",
};
inline constexpr Option kSiteUrl{
    .variable = "SITE_URL",
    .kind = OptionKind::text,
    .min = 1,
    .max = kMaxTextBytes,
    .help = "The page of your site where a player gets another ticket",
};
inline constexpr Option kRateLimits{
    .variable = "RATE_LIMITS",
    .kind = OptionKind::choice,
    .choices = kOnOff,
    .default_text = "on",
    .help = "The limits for each address and connection. Turn them off for load tests",
};
inline constexpr Option kMaxConnections{
    .variable = "MAX_CONNECTIONS",
    .min = 1,
    .max = 10'000'000,
    .default_number = 50'000,
    .help = "Most connections at once",
};
inline constexpr Option kMaxConnectionsPerAddress{
    .variable = "MAX_CONNECTIONS_PER_ADDRESS",
    .min = 1,
    .max = 10'000'000,
    .default_number = 256,
    .help = "Most connections at once from one address",
};
inline constexpr Option kMaxGames{
    .variable = "MAX_GAMES",
    .min = 1,
    .max = 10'000'000,
    .default_number = 50'000,
    .help = "Most live games at once",
};
inline constexpr Option kMaxGamesPerAddress{
    .variable = "MAX_GAMES_PER_ADDRESS",
    .min = 1,
    .max = 10'000'000,
    .default_number = 512,
    .help = "Most live games that one address has started, abandoned ones included",
};
inline constexpr Option kMaxLag{
    .variable = "MAX_LAG_MS",
    .min = 1,
    .max = 3'600'000,
    .default_number = 25,
    .help = "No game starts once a thread has run this late for a whole second",
};

inline constexpr std::array kAccess{
    &kTlsCertFile,    &kTlsKeyFile,
    &kTrustedProxies, &kAllowedOrigins,
    &kTicketSecret,   &kTicketsRequired,
    &kTicketAudience, &kAllowBeatableOdds,
    &kAdminToken,     &kSiteName,
    &kSiteUrl,        &kRateLimits,
    &kMaxConnections, &kMaxConnectionsPerAddress,
    &kMaxGames,       &kMaxGamesPerAddress,
    &kMaxLag,
};

}  // namespace fairdelve::config::options

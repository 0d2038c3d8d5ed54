#include "core/tools/dates.h"

#include "core/views/directory.h"

#include <fmt/format.h>

#include <regex>

namespace offsetlab::tools {

std::optional<Millis> parseDateTime(const std::string& text)
{
    using namespace std::chrono;
    static const std::regex form(
        R"((\d{4})-(\d\d?)-(\d\d?)T(\d\d?):(\d\d?):(\d\d?)\.(\d{1,3})(?:Z|([+-]\d\d):?(\d\d)?)?)");
    std::smatch parts;
    if (!std::regex_match(text, parts, form)) {
        return std::nullopt;
    }
    const auto part = [&parts](std::size_t index) { return parts[index].matched ? std::stoi(parts[index]) : 0; };
    const year_month_day date = year{part(1)} / part(2) / part(3);
    const Millis zone = hours{part(8)} + minutes{parts[8].str().starts_with('-') ? -part(9) : part(9)};
    const Millis time = hours{part(4)} + minutes{part(5)} + seconds{part(6)} + Millis{part(7)};
    return date.ok() ? std::optional(sys_days(date).time_since_epoch() + time - zone) : std::nullopt;
}

std::string logLine(const Cluster& cluster, std::string_view level, std::string_view message, std::string_view logger)
{
    using namespace std::chrono;
    const sys_time<Millis> now(cluster.startDate + timeOf(cluster.world));
    const year_month_day date(floor<days>(now));
    const hh_mm_ss time(now - floor<days>(now));
    return fmt::format("[{}-{:02}-{:02} {:02}:{:02}:{:02},{:03}] {} {} (org.apache.kafka.{})\n", int{date.year()},
                       unsigned{date.month()}, unsigned{date.day()}, time.hours().count(), time.minutes().count(),
                       time.seconds().count(), time.subseconds().count(), level, message, logger);
}

} // namespace offsetlab::tools

#include "app/command_line.h"

#include "core/scenario/quantities.h"
#include "core/scenario/settings_reference.h"
#include "ui/narration/words.h"

#include <QCommandLineParser>
#include <QRegularExpression>

namespace offsetlab {
namespace {

class Parser {
    Q_DECLARE_TR_FUNCTIONS(CommandLine)

public:
    tl::expected<Command, QString> parse(const QStringList& arguments)
    {
        m_parser.addOptions(
            {m_until, m_seed, m_json, m_at, m_output, m_size, m_consumer, m_from, m_to, m_help, m_version});
        if (!m_parser.parse(arguments)) {
            return tl::make_unexpected(m_parser.errorText());
        }
        const Command command = choose(m_parser.positionalArguments());
        return m_error.isEmpty() ? tl::expected<Command, QString>(command) : tl::make_unexpected(m_error);
    }

private:
    Command choose(const QStringList& words)
    {
        if (m_parser.isSet(m_help)) {
            return PrintText{help()};
        }
        if (m_parser.isSet(m_version)) {
            return PrintText{phrase(QStringLiteral("offsetlab %1\n"), QCoreApplication::applicationVersion())};
        }
        const QString verb = words.value(0);
        if (verb == QLatin1String("run")) {
            allowOnly({m_until, m_seed, m_json}, verb);
            return RunHeadless{file(words), time(m_until), seed(), m_parser.isSet(m_json)};
        }
        if (verb == QLatin1String("sweep")) {
            allowOnly({m_consumer, m_from, m_to, m_seed}, verb);
            return SweepCrashes{file(words),
                                m_parser.isSet(m_consumer) ? std::optional(m_parser.value(m_consumer)) : std::nullopt,
                                time(m_from).value_or(Millis{}), time(m_to), seed()};
        }
        if (verb == QLatin1String("render")) {
            allowOnly({m_at, m_output, m_size}, verb);
            RenderImage render{file(words), time(m_at).value_or(Millis{}), m_parser.value(m_output), size()};
            require(m_parser.isSet(m_at) && !render.output.isEmpty(), tr("render needs --at TIME and -o OUT.png."));
            return render;
        }
        require(words.size() <= 1,
                phrase(tr("Expected one scenario file, or sweep, run or render and a file, not \"%1\"."),
                       words.join(u' ')));
        if (verb == QLatin1String("settings")) {
            allowOnly({}, verb);
            return PrintText{asText(settingsReference())};
        }
        allowOnly({}, tr("the window"));
        return ShowWindow{verb};
    }

    static QString help()
    {
        return tr("Offset Lab: a classroom simulator for Kafka offsets.\n\n"
                  "Usage:\n"
                  "  offsetlab [FILE]\n"
                  "      Open the window, on the opening scene or on a scenario file.\n"
                  "  offsetlab run FILE [--until TIME] [--seed N] [--json]\n"
                  "      Run without a display, and print each group's offsets and outcome.\n"
                  "  offsetlab sweep FILE [--consumer NAME] [--from TIME] [--to TIME] [--seed N]\n"
                  "      Crash a consumer at every tick under each commit mode, and print what that costs as CSV.\n"
                  "  offsetlab render FILE --at TIME -o OUT.png [--size 1366x768]\n"
                  "      Draw the window as it is at that time, without a display.\n"
                  "  offsetlab settings\n"
                  "      List every setting of a scenario file, as Markdown.\n"
                  "  offsetlab --help | --version\n\n"
                  "TIME is whole milliseconds, or has a unit: 500ms, 4.5s, 2m, 12h, 7d.\n"
                  "Exit status: 0 done, 1 an [[expect]] that was reached failed, 2 bad input.\n");
    }

    void require(bool condition, const QString& complaint)
    {
        if (!condition && m_error.isEmpty()) {
            m_error = complaint;
        }
    }

    void allowOnly(const QList<QCommandLineOption>& allowed, const QString& command)
    {
        for (const QString& given : m_parser.optionNames()) {
            require(
                std::ranges::any_of(allowed, [&given](const auto& option) { return option.names().contains(given); }),
                phrase(tr("The option '%1' does not go with %2."), given, command));
        }
    }

    QString file(const QStringList& words)
    {
        require(words.size() == 2, phrase(tr("%1 needs exactly one scenario file."), words.first()));
        return words.value(1);
    }

    std::optional<Millis> time(const QCommandLineOption& option)
    {
        const QString text = m_parser.value(option);
        const std::optional<Millis> parsed = parseTime(text.toStdString());
        require(!m_parser.isSet(option) || (parsed >= Millis{0} && parsed <= longestRun),
                phrase(tr("--%1 must be a time from 0 to %2, such as 500ms, 4.5s or 2m, not \"%3\"."),
                       option.names().first(), formatTime(longestRun), text));
        return parsed;
    }

    std::optional<std::int64_t> seed()
    {
        const QString text = m_parser.value(m_seed);
        const std::optional<std::int64_t> parsed = parseInteger(text.toStdString());
        require(!m_parser.isSet(m_seed) || parsed >= 0,
                phrase(tr("--seed must be a whole number of 0 or more, not \"%1\"."), text));
        return parsed;
    }

    QSize size()
    {
        const QString text = m_parser.value(m_size);
        const auto match = QRegularExpression(QStringLiteral("^(\\d{1,4})[xX×](\\d{1,4})$")).match(text.trimmed());
        const QSize parsed(match.captured(1).toInt(), match.captured(2).toInt());
        require(parsed.width() >= 640 && parsed.height() >= 480 && std::max(parsed.width(), parsed.height()) <= 8192,
                phrase(tr("--size must be WIDTHxHEIGHT, from 640x480 to 8192x8192, not \"%1\"."), text));
        return parsed;
    }

    QCommandLineParser m_parser;
    QCommandLineOption m_until{"until", "", "TIME"};
    QCommandLineOption m_seed{"seed", "", "N"};
    QCommandLineOption m_json{"json"};
    QCommandLineOption m_at{"at", "", "TIME"};
    QCommandLineOption m_output{QStringList{"o", "output"}, "", "OUT.png"};
    QCommandLineOption m_size{"size", "", "WxH", "1366x768"};
    QCommandLineOption m_consumer{"consumer", "", "NAME"};
    QCommandLineOption m_from{"from", "", "TIME"};
    QCommandLineOption m_to{"to", "", "TIME"};
    QCommandLineOption m_help{QStringList{"h", "help"}};
    QCommandLineOption m_version{QStringList{"v", "version"}};
    QString m_error;
};

} // namespace

tl::expected<Command, QString> parseCommandLine(const QStringList& arguments)
{
    return Parser().parse(arguments);
}

} // namespace offsetlab

#include "app/command_line.h"

#include "core/files/quantities.h"
#include "core/files/settings_reference.h"
#include "ui/session/listener.h"
#include "ui/text/words.h"

#include <QCommandLineParser>
#include <QRegularExpression>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace offsetlab {
namespace {

class Parser {
    Q_DECLARE_TR_FUNCTIONS(CommandLine)

public:
    tl::expected<Command, QString> parse(QStringList arguments)
    {
        m_parser.addOptions({m_until, m_seed,  m_json,     m_at,     m_output,  m_size, m_consumer, m_broker, m_from,
                             m_to,    m_step,  m_view,     m_played, m_theme,   m_lag,  m_events,   m_key,    m_count,
                             m_skill, m_scale, m_leaveOut, m_help,   m_version, m_port, m_listen});
        // Qt has no options whose value may be left out.
        if (const qsizetype place = arguments.indexOf(QLatin1String("--listen"));
            place >= 0 && !parseInteger(arguments.value(place + 1).toStdString())) {
            arguments.insert(place + 1, QString::number(kafkaPort));
        }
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
        if (verb == QLatin1String("serve")) {
            allowOnly({m_port, m_output}, verb);
            require(words.size() <= 2, tr("serve takes one scenario file at most."));
            require(m_parser.value(m_output) != u'-', tr("serve prints its address, so -o needs a file."));
            return ServeClients{words.value(1), port(m_port).value_or(kafkaPort), m_parser.value(m_output)};
        }
        if (verb == QLatin1String("sweep")) {
            allowOnly({m_consumer, m_broker, m_from, m_to, m_step, m_seed}, verb);
            const std::optional<std::int64_t> broker = parseInteger(m_parser.value(m_broker).toStdString());
            require(!m_parser.isSet(m_broker) || (broker > 0 && !m_parser.isSet(m_consumer)),
                    tr("--broker takes a number from 1, and goes in place of --consumer."));
            const std::optional<Millis> step = time(m_step);
            require(step != Millis{0}, tr("--step must be a time of more than 0."));
            return SweepCrashes{file(words),
                                m_parser.isSet(m_consumer) ? std::optional(m_parser.value(m_consumer)) : std::nullopt,
                                time(m_from).value_or(Millis{}),
                                time(m_to),
                                step,
                                seed(),
                                broker ? std::optional(BrokerId{*broker}) : std::nullopt};
        }
        if (verb == QLatin1String("render")) {
            return render(words);
        }
        if (verb == QLatin1String("export")) {
            allowOnly({m_lag, m_events, m_until, m_seed, m_output}, verb);
            require(m_parser.isSet(m_lag) != m_parser.isSet(m_events), tr("export needs either --lag or --events."));
            return ExportTable{file(words), m_parser.isSet(m_lag) ? RunTable::Lag : RunTable::Events, time(m_until),
                               seed(), output(verb, "csv")};
        }
        if (verb == QLatin1String("worksheet")) {
            allowOnly({m_key, m_output}, verb);
            return ExportWorksheet{file(words), m_parser.isSet(m_key) ? Sheet::AnswerKey : Sheet::Worksheet,
                                   output(verb, "pdf")};
        }
        if (verb == QLatin1String("quiz")) {
            return quiz(words);
        }
        if (verb == QLatin1String("import")) {
            allowOnly({m_scale, m_leaveOut, m_output}, verb);
            require(words.size() > 1, tr("import needs a file with the output of kafka-consumer-groups --describe."));
            return ImportScene{
                words.mid(1), {m_parser.isSet(m_scale), m_parser.isSet(m_leaveOut)}, output(verb, "toml")};
        }
        if (verb == QLatin1String("class")) {
            allowOnly({m_output}, verb);
            require(words.size() == 2, tr("class needs exactly one folder of hand-ins."));
            require(endsIn(".csv") || endsIn(".pdf") || m_parser.value(m_output) == u'-',
                    tr("class needs -o OUT.csv or -o OUT.pdf."));
            return ReportClass{words.value(1), endsIn(".pdf"), m_parser.value(m_output)};
        }
        require(
            words.size() <= 1,
            phrase(tr("Expected one scenario file, or export, worksheet, sweep, run or render and a file, not \"%1\"."),
                   words.join(u' ')));
        if (verb == QLatin1String("settings")) {
            allowOnly({}, verb);
            return PrintText{asText(settingsReference())};
        }
        if (verb == QLatin1String("lessons")) {
            allowOnly({}, verb);
            return ListCourse{};
        }
        if (verb == QLatin1String("progress")) {
            allowOnly({m_output}, verb);
            return ExportProgress{output(verb, "csv")};
        }
        allowOnly({m_listen}, {});
        return ShowWindow{verb, port(m_listen)};
    }

    RenderImage render(const QStringList& words)
    {
        allowOnly({m_at, m_step, m_played, m_theme, m_view, m_output, m_size}, words.first());
        RenderImage render{file(words), time(m_at).value_or(Millis{}), m_parser.value(m_output), size()};
        require(m_parser.isSet(m_at) != m_parser.isSet(m_step) && !render.output.isEmpty(),
                tr("render needs --at TIME and -o OUT.png. For a lesson, --step N takes the place of --at."));
        if (m_parser.isSet(m_step)) {
            render.step = parseInteger(m_parser.value(m_step).toStdString());
            require(render.step >= 1,
                    phrase(tr("--step must be a whole number of 1 or more, not \"%1\"."), m_parser.value(m_step)));
        }
        render.played = m_parser.isSet(m_played);
        require(!render.played || render.step, tr("--played goes with --step."));
        const auto* scheme = std::ranges::find(schemeNames, folded(m_parser.value(m_theme).toStdString()));
        require(scheme != schemeNames.end(),
                phrase(tr("--theme must be light, dark or high-contrast, not \"%1\"."), m_parser.value(m_theme)));
        render.scheme = idAt<Scheme>(indexOf(scheme - schemeNames.begin()));
        if (m_parser.isSet(m_view)) {
            const auto* view = std::ranges::find(stageViewNames, folded(m_parser.value(m_view).toStdString()));
            require(view != stageViewNames.end(),
                    phrase(tr("--view must be close-up, logs or map, not \"%1\"."), m_parser.value(m_view)));
            render.view = idAt<StageView>(indexOf(view - stageViewNames.begin()));
        }
        return render;
    }

    ExportQuiz quiz(const QStringList& words)
    {
        allowOnly({m_count, m_seed, m_skill, m_key, m_output}, words.first());
        require(words.size() == 1, tr("quiz takes no file: it makes its own questions."));
        require(endsIn(".xml") || endsIn(".pdf"), tr("quiz needs -o OUT.xml for Moodle, or -o OUT.pdf for paper."));
        Quiz wanted{parseInteger(m_parser.value(m_count).toStdString()).value_or(0), seed().value_or(1)};
        require(wanted.count >= 1 && wanted.count <= Quiz::mostQuestions,
                phrase(tr("--count must be a whole number from 1 to %1, not \"%2\"."), Quiz::mostQuestions,
                       m_parser.value(m_count)));
        if (m_parser.isSet(m_skill)) {
            const QString name = m_parser.value(m_skill).simplified().toLower().replace(u' ', u'-').replace(u'_', u'-');
            const auto* skill = std::ranges::find(skillNames, name.toStdString());
            require(skill != skillNames.end(),
                    phrase(tr("--skill must be one of %1, not \"%2\"."), fmt::format("{}", fmt::join(skillNames, ", ")),
                           m_parser.value(m_skill)));
            wanted.skill = idAt<Skill>(indexOf(skill - skillNames.begin()));
        }
        const Quiz::Form onPaper = m_parser.isSet(m_key) ? Quiz::Form::Key : Quiz::Form::Sheet;
        return {wanted, endsIn(".xml") ? Quiz::Form::Moodle : onPaper, m_parser.value(m_output)};
    }

    bool endsIn(const char* suffix) const
    {
        return m_parser.value(m_output).endsWith(QLatin1String(suffix), Qt::CaseInsensitive);
    }

    QString output(const QString& verb, std::string_view suffix)
    {
        require(!m_parser.value(m_output).isEmpty(), phrase(tr("%1 needs -o OUT.%2."), verb, suffix));
        return m_parser.value(m_output);
    }

    static QString help()
    {
        return tr(
            "Offset Lab: a classroom simulator for Kafka offsets.\n\n"
            "Usage:\n"
            "  offsetlab [FILE | 'LINK'] [--listen [PORT]]\n"
            "      Open the window, on the opening scene or on a scenario, lesson, challenge, assignment or link.\n"
            "      With --listen, real Kafka clients on this computer can connect, on 9092 by default.\n"
            "  offsetlab serve [FILE] [--port N] [-o OUT.toml]\n"
            "      Serve real clients without a display, until an interrupt, and then save the run if asked.\n"
            "      It prints its address once it is ready. With --port 0 it takes any free port.\n"
            "  offsetlab run FILE [--until TIME] [--seed N] [--json]\n"
            "      Run without a display, and print each group's offsets and outcome.\n"
            "      Every [[expect]] is checked, even one that lies after the time of the report.\n"
            "  offsetlab sweep FILE [--consumer NAME | --broker N] [--from TIME] [--to TIME] [--step TIME] [--seed N]\n"
            "      Crash a consumer at every tick under each commit mode, and print what that costs as CSV,\n"
            "      beside the run without a crash. --step spaces the crashes, and is rounded up to whole ticks.\n"
            "      With --broker, crash that under acks = 1, acks = all, and acks = all with idempotence.\n"
            "  offsetlab render FILE --at TIME -o OUT.png [--size 1366x768] [--theme light|dark|high-contrast]\n"
            "      [--view close-up|logs|map]\n"
            "  offsetlab render LESSON --step N [--played] -o OUT.png [--size ...] [--theme ...] [--view ...]\n"
            "      Draw the window as it is then, without a display. OUT.svg gives SVG.\n"
            "  offsetlab export FILE --lag|--events -o OUT.csv [--until TIME] [--seed N]\n"
            "      Write the lag history, or every event.\n"
            "  offsetlab worksheet LESSON [--key] -o OUT.pdf\n"
            "      Write a lesson's worksheet, or its answer key.\n"
            "  offsetlab quiz [--count N] [--seed S] [--skill NAME] [--key] -o OUT.xml|OUT.pdf\n"
            "      Write fresh questions for Moodle, or as a sheet to print or its key. The skills are resume-point,\n"
            "      duplicates, losses, lag, reset-policy, retention, assignment and replay.\n"
            "  offsetlab class FOLDER -o OUT.csv|OUT.pdf\n"
            "      Judge a folder of hand-ins again, and write the class report.\n"
            "  offsetlab import FILE... -o OUT.toml [--scale] [--leave-out]\n"
            "      Build a scene from the output of kafka-consumer-groups --describe, and any .properties files.\n"
            "      --scale shrinks a lag that is too large, and --leave-out drops settings that are not modelled.\n"
            "  offsetlab lessons\n"
            "      List the course's lessons and challenges, by the names that can stand for FILE.\n"
            "  offsetlab progress -o OUT.csv\n"
            "      Write what has been done of the course on this computer.\n"
            "  offsetlab settings\n"
            "      List every setting of a scenario file, as Markdown.\n"
            "  offsetlab --help | --version\n\n"
            "TIME is whole milliseconds, or has a unit: 500ms, 4.5s, 2m, 12h, 7d.\n"
            "OUT may be a pipe, or - for standard output, but not the command's own input.\n"
            "Exit status: 0 done, 1 an [[expect]], a stated answer or a solution failed,\n"
            "2 bad input or a write that failed.\n");
    }

    void require(bool condition, const QString& complaint)
    {
        if (!condition && m_error.isEmpty()) {
            m_error = complaint;
        }
    }

    /// `command` is empty for the window.
    void allowOnly(const QList<QCommandLineOption>& allowed, const QString& command)
    {
        for (const QString& given : m_parser.optionNames()) {
            require(
                std::ranges::any_of(allowed, [&given](const auto& option) { return option.names().contains(given); }),
                command.isEmpty() ? phrase(tr("The option '%1' does not go with the window."), given)
                                  : phrase(tr("The option '%1' does not go with %2."), given, command));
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

    std::optional<quint16> port(const QCommandLineOption& option)
    {
        bool isPort = false;
        const quint16 parsed = m_parser.value(option).toUShort(&isPort);
        require(isPort || !m_parser.isSet(option), phrase(tr("--%1 takes a port from 0 to 65535, not \"%2\"."),
                                                          option.names().first(), m_parser.value(option)));
        return isPort ? std::optional(parsed) : std::nullopt;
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
    QCommandLineOption m_broker{"broker", "", "NAME"};
    QCommandLineOption m_from{"from", "", "TIME"};
    QCommandLineOption m_to{"to", "", "TIME"};
    QCommandLineOption m_step{"step", "", "N"};
    QCommandLineOption m_played{"played"};
    QCommandLineOption m_theme{"theme", "", "THEME", "light"};
    QCommandLineOption m_view{"view", "", "VIEW"};
    QCommandLineOption m_lag{"lag"};
    QCommandLineOption m_events{"events"};
    QCommandLineOption m_key{"key"};
    QCommandLineOption m_count{"count", "", "N", "10"};
    QCommandLineOption m_skill{"skill", "", "NAME"};
    QCommandLineOption m_scale{"scale"};
    QCommandLineOption m_port{"port", "", "N"};
    QCommandLineOption m_listen{"listen", "", "N"};
    QCommandLineOption m_leaveOut{"leave-out"};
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

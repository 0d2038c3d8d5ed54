// The configuration of the program's clients.

#include "core/settings/settings_table.h"
#include "ui/text/java_source.h"
#include "ui/text/words.h"

#include <QRegularExpression>

namespace offsetlab {
namespace {

/// Whether a client with these settings takes that one, and has a use for it.
bool appliesToClient(std::string_view name, const ConsumerSettings& settings)
{
    if (name == "auto.commit.interval.ms") {
        return settings.commitPolicy().library == CommitPolicy::Library::InPoll;
    }
    return name != "transaction.timeout.ms" && std::ranges::count(settingsRejectedFor(settings), name) == 0;
}

QString assignorClasses(const AssignorList& assignors)
{
    constexpr std::array<std::string_view, 4> names{"Range", "RoundRobin", "Sticky", "CooperativeSticky"};
    QStringList classes;
    for (const Assignor each : assignors) {
        classes << phrase("%1Assignor.class", names.at(indexOf(each)));
    }
    return phrase("List.of(%1)", classes.join(", "));
}

} // namespace

void JavaSource::put(const QString& name, const QString& value, const QString& comment)
{
    add(phrase("props.put(%1, %2);", quoted(name), value), comment);
}

void JavaSource::writeSettings(const std::string& group, const std::string& name)
{
    add("var props = new Properties();");
    put("bootstrap.servers", quoted("localhost:9092"));
    put("key.deserializer", "StringDeserializer.class");
    put("value.deserializer", "StringDeserializer.class");
    put("client.id", quoted(asText(name)));
    m_isCentral = true;
    put("group.id", quoted(asText(group)));
    if (m_settings.isStatic && m_settings.instanceId.empty()) {
        // A consumer's name may have any letters, and this id may not.
        static const QRegularExpression illegal("[^A-Za-z0-9._-]");
        put("group.instance.id", quoted(asText(name).replace(illegal, "_").right(249)));
    }
    writeChangedSettings();
    put("enable.auto.commit", quoted(commitsInPoll() ? "true" : "false"),
        commitsOnTimer() ? tr("Java's own commits only inside poll") : QString());
    const SettingValue reset = findSetting(consumerSettings(), "auto.offset.reset")->get(m_settings);
    put("auto.offset.reset", quoted(asText(std::get<std::string>(reset))), tr("with no usable bookmark"));
}

void JavaSource::writeChangedSettings()
{
    ConsumerSettings client = m_settings;
    // librdkafka hands over one record at a time.
    client.maxPollRecords = client.pollsOneAtATime() ? 1 : client.maxPollRecords;
    for (const Setting<ConsumerSettings>& setting : consumerSettings()) {
        const SettingValue value = setting.get(client);
        if (!setting.isKafkas() || value == setting.get({}) || !appliesToClient(setting.name, client)
            || setting.name == "auto.offset.reset") {
            continue;
        }
        if (setting.name == "partition.assignment.strategy") {
            put(asText(setting.name), assignorClasses(client.assignors));
        } else if (const auto* flag = std::get_if<bool>(&value)) {
            put(asText(setting.name), quoted(*flag ? "true" : "false"));
        } else if (const auto* count = std::get_if<std::int64_t>(&value)) {
            put(asText(setting.name), quoted(asText(*count)));
        } else {
            put(asText(setting.name), quoted(asText(std::get<std::string>(value))));
        }
    }
}

void JavaSource::writeProducer(const std::string& name)
{
    if (!hasProducer()) {
        return;
    }
    writeMethod(tr("A new producer ends the transaction even if the broker has fenced the old one."),
                R"java(static void abort(Exception cause) {
                  warn(cause);
                  producer.close(Duration.ZERO);
                  producer = newProducer();
                })java");
    add("\nstatic KafkaProducer<String, String> newProducer() {\nvar props = new Properties();");
    put("bootstrap.servers", quoted("localhost:9092"));
    if (m_policy.isTransactional) {
        put("transactional.id", quoted(asText(name)));
        put("transaction.timeout.ms", quoted(asText(m_settings.transactionTimeout.count())));
    }
    add("var made = new KafkaProducer<>(props, new StringSerializer(), new StringSerializer());");
    add(m_policy.isTransactional ? "made.initTransactions();\nreturn made;\n}" : "return made;\n}");
}

} // namespace offsetlab

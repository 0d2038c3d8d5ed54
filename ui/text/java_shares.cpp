#include "core/views/directory.h"
#include "core/views/shares.h"
#include "ui/text/java_source.h"
#include "ui/text/words.h"

namespace offsetlab {

// A share consumer is another class with another loop, and has none of the rest.

void JavaSource::writeShareConsumer(const World& world, ConsumerId consumer)
{
    const GroupId group = groupOf(world, consumer);
    add({}, tr("Save as Main.java. With Java 17, in Kafka 4's folder: java -cp \"libs/*\" Main.java"));
    if (const GroupSettings* share = shareSettingsOf(world, group);
        share != nullptr && share->shareReset == ResetPolicy::Earliest) {
        add({}, tr("First give the group share.auto.offset.reset=earliest, with kafka-configs."));
    }
    add(R"java(import java.time.*;
        import java.util.*;
        import org.apache.kafka.clients.consumer.*;
        import org.apache.kafka.common.serialization.*;

        public class Main {
          static Properties settings() {
            var props = new Properties();)java");
    put("bootstrap.servers", quoted("localhost:9092"));
    put("key.deserializer", "StringDeserializer.class");
    put("value.deserializer", "StringDeserializer.class");
    m_isCentral = true;
    put("group.id", quoted(asText(nameOf(world, group))));
    for (const std::string_view name : {"share.acknowledgement.mode", "share.acquire.mode", "max.poll.records"}) {
        const Setting<ConsumerSettings>& setting = *findSetting(consumerSettings(), name);
        if (const SettingValue value = setting.get(m_settings); value != setting.get({})) {
            const auto* word = std::get_if<std::string>(&value);
            put(asText(name), word != nullptr ? quoted(asText(*word)) : asText(std::get<std::int64_t>(value)));
        }
    }
    m_isCentral = false;
    add(R"java(return props;
        }

        public static void main(String[] args) throws Exception {
          try (var consumer = new KafkaShareConsumer<String, String>(settings())) {)java");
    std::vector<std::string> topics;
    for (const TopicId topic : topicsOf(world, group)) {
        topics.push_back(nameOf(world, topic));
    }
    add(phrase("consumer.subscribe(%1);", listOf(topics)));
    writeShareLoop();
    add(phrase(R"java(}
        }

        static void handle(ConsumerRecord<String, String> record) throws InterruptedException {
          if ("poison".equals(record.value())) throw new IllegalArgumentException("poison");
          Thread.sleep(%1);
          System.out.println(record.offset() + ", delivery " + record.deliveryCount().orElse((short) 1));
        }
        })java",
               m_settings.processing.count()));
}

void JavaSource::writeShareLoop()
{
    const bool isExplicit = m_settings.acknowledgement == Acknowledgement::Explicit;
    const bool survives = m_settings.onError == OnError::Skip || m_settings.onError == OnError::Retry;
    m_isCentral = true;
    add("while (true) {");
    add("var records = consumer.poll(Duration.ofSeconds(1));",
        isExplicit ? tr("locks them") : tr("accepts the last batch"), Step::Poll);
    add(survives ? "for (var record : records) {\ntry {" : "for (var record : records) {");
    add("handle(record);", {}, Step::Handle);
    if (isExplicit) {
        add("consumer.acknowledge(record, AcknowledgeType.ACCEPT);");
    }
    if (survives) {
        add("} catch (IllegalArgumentException e) {");
        add(isExplicit ? phrase("consumer.acknowledge(record, AcknowledgeType.%1);",
                                QString(m_settings.onError == OnError::Retry ? "RELEASE" : "REJECT"))
                       : "System.err.println(e);",
            isExplicit ? QString() : tr("accepted all the same"));
        add("}");
    }
    if (isExplicit) {
        add("consumer.commitSync();", tr("tells the broker"), Step::Commit);
    }
    add("}\n}");
    m_isCentral = false;
}

} // namespace offsetlab

#include "core/teaching/question_reader.h"

#include "core/files/expectation_reader.h"
#include "core/files/report.h"
#include "core/teaching/common_keys.h"

#include <fmt/format.h>

namespace offsetlab {

namespace {

constexpr std::size_t mostAnswers = 5;

RangeSet readRecords(TableReader& reader, std::string_view key)
{
    const toml::array* offsets = reader.node(key)->as_array();
    const auto isOffset = [](const toml::node& item) {
        const std::int64_t offset = item.value_exact<std::int64_t>().value_or(-1);
        return offset >= 0 && offset < largestOffset;
    };
    if (offsets == nullptr || !std::ranges::all_of(*offsets, isOffset)) {
        reader.fail(key, fmt::format("{} must list the offsets of the records, as in [4, 5], or be []", key));
    }
    RangeSet records;
    for (const toml::node& offset : *offsets) {
        records.add(Offset{offset.as_integer()->get()});
    }
    return records;
}

} // namespace

Reply readReply(TableReader& reader, std::string_view key, const Question& question)
{
    if (!reader.has(key)) {
        reader.failMissing(key);
    }
    if (question.asking == Asking::Pick) {
        return readRecords(reader, key);
    }
    // Whatever is a number may be thought to be negative, as a lag can be.
    const bool isName = question.reading && question.reading->isName();
    return asReply(readReportValue(reader, key, isName ? question.reading->field : "lag"));
}

QuestionReader::QuestionReader(const toml::table& step, TableReader& keys, const Roster& roster, ClaimReader& claims,
                               std::vector<Diagnostic>& unsupported)
    : m_step(step)
    , m_keys(keys)
    , m_roster(roster)
    , m_claims(claims)
    , m_unsupported(unsupported)
{
}

std::optional<Question> QuestionReader::question()
{
    if (!m_keys.has("question") && !m_keys.has("ask") && !m_step.contains("answer") && !m_step.contains("settle")) {
        return std::nullopt;
    }
    Question question{.text = m_claims.readText(m_keys, "question", Moment::Start),
                      .asking = readNamed<Asking>(m_keys, "ask", askingNames).value_or(Asking::Choice),
                      .line = m_keys.line("question")};
    if (const toml::table* settle = tableUnder(m_step, "settle", "step.settle")) {
        TableReader keys(*settle, "settle");
        question.reading = readReading(keys);
        keys.finish(KafkaRole::None, m_unsupported);
    }
    checkAsking(question);
    for (const toml::table* answer : tablesUnder(m_step, "answer", "step.answer")) {
        readAnswer(*answer, question);
    }
    if (!question.reading && question.answers.empty()) {
        m_keys.fail("question", R"(a question needs the field that settles it, as in settle = { group = "billing", )"
                                R"(field = "lost" }, or else answers of its own)");
    }
    const bool isChoice = question.asking == Asking::Choice;
    if (question.answers.size() < (isChoice ? 2 : 0) || question.answers.size() > mostAnswers) {
        m_keys.fail("question", fmt::format("a question needs from 2 to {} [[step.answer]] tables", mostAnswers));
    }
    if (isChoice && !question.stated) {
        m_keys.fail("question", "one of its answers needs right = true");
    }
    return question;
}

std::optional<Aim> QuestionReader::aim()
{
    if (!m_keys.has("aim") && !m_keys.has("hints") && !m_step.contains("goal")) {
        return std::nullopt;
    }
    Aim aim{.text = m_claims.readText(m_keys, "aim", Moment::Start), .line = m_keys.line("aim")};
    for (const toml::table* goal : tablesUnder(m_step, "goal", "step.goal")) {
        aim.conditions.push_back(readCondition(*goal));
    }
    if (aim.conditions.empty()) {
        m_keys.fail("aim", R"(an aim needs a goal to judge it by, as in goal = [{ group = "billing", field = "lost", )"
                           "at_least = 1 }]");
    }
    for (const std::string& hint : m_keys.texts("hints").value_or(std::vector<std::string>())) {
        aim.hints.push_back(m_claims.unmarked(brief(m_keys, "hints", hint), Moment::Start, m_keys.line("hints")));
    }
    return aim;
}

Reading QuestionReader::readReading(TableReader& reader) const
{
    Reading reading{readAddress(reader, m_roster)};
    std::vector fields = reportFields(reading.address);
    std::erase(fields, "isr");
    if (reading.address.group && reading.address.partition) {
        fields.push_back(Reading::resumedAt);
    }
    reading.field = fields.at(reader.required("field", reader.choice("field", fields)));
    reading.ofChange = reader.flag("change").value_or(false);
    if (reading.ofChange && reading.isName()) {
        reader.fail("change", fmt::format("change needs a number, and {} is a name", reading.field));
    }
    return reading;
}

void QuestionReader::checkAsking(const Question& question) const
{
    if (question.asking == Asking::Choice) {
        return;
    }
    if (!question.reading) {
        m_keys.fail("ask",
                    R"(this needs the field that settles it, as in settle = { group = "billing", field = "lost" })");
    }
    if (question.asking == Asking::Number && question.reading->isName()) {
        m_keys.fail("ask", fmt::format("{} is a name, so it must be asked as a choice", question.reading->field));
    }
    if (question.asking == Asking::Pin && !question.reading->isOffset()) {
        m_keys.fail("ask", "a pin needs a partition's committed, position, resumed_at, log_start, log_end or "
                           "last_stable to settle it, without change");
    }
    if (question.asking == Asking::Pick && !question.reading->isOfRecords()) {
        m_keys.fail("ask", "a pick needs a partition's processed, duplicates, lost or log_start to settle it");
    }
}

void QuestionReader::readAnswer(const toml::table& table, Question& question)
{
    TableReader reader(table, "[[step.answer]]");
    if (!question.reading && reader.has("value")) {
        m_keys.fail("question", R"(an answer's value needs the field that settles it, as in settle = { group = )"
                                R"("billing", field = "lost" }; a question about a concept has neither)");
    }
    Answer answer{.value = question.reading ? readReply(reader, "value", question)
                                            : Reply(std::int64_t{1} + std::ssize(question.answers))};
    if (question.answerWith(answer.value) != nullptr) {
        reader.fail("value", "another answer has this value, so the simulation could not tell them apart");
    }
    if (reader.flag("right").value_or(false)) {
        if (question.stated) {
            reader.fail("right", "only one answer can be right");
        }
        question.stated = question.answers.size();
        question.line = reader.line("value");
    }
    const auto* count = std::get_if<std::int64_t>(&answer.value);
    m_claims.define("answer", count != nullptr ? std::optional(static_cast<double>(*count)) : std::nullopt);
    answer.text = reader.has("text") || !question.reading ? m_claims.readText(reader, "text", Moment::Start)
                                                          : inWords(answer.value);
    if (reader.has("why") || question.reading) {
        answer.why = m_claims.readText(reader, "why", Moment::End);
    }
    answer.misconception = brief(reader, "misconception", reader.text("misconception").value_or(""));
    m_claims.define("answer", std::nullopt);
    reader.finish(KafkaRole::None, m_unsupported);
    question.answers.push_back(std::move(answer));
}

Condition QuestionReader::readCondition(const toml::table& table)
{
    TableReader reader(table, "[[step.goal]]");
    const auto bound = [&reader](std::string_view key) { return reader.integer(key, -largestOffset, largestOffset); };
    Condition condition{readReading(reader), bound("at_least"), bound("at_most")};
    const std::optional<std::int64_t> exactly = bound("exactly");
    reader.finish(KafkaRole::None, m_unsupported);
    if (exactly.has_value() == (condition.least || condition.most)) {
        reader.fail({}, "a goal needs exactly, or else at_least or at_most");
    }
    if (condition.reading.isName()) {
        reader.fail("field", fmt::format("a goal needs a number, and {} is a name", condition.reading.field));
    }
    if (exactly) {
        condition.least = condition.most = exactly;
    }
    return condition;
}

} // namespace offsetlab

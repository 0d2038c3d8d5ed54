#include "core/course/suggestions.h"

#include "core/timeline/timeline.h"
#include "core/views/directory.h"

namespace offsetlab {

namespace {

/// A large scene has thousands, and a list is for reading.
constexpr std::size_t mostPartitions = 8;
constexpr std::size_t mostPredictions = 60;

std::vector<Prediction> candidatesIn(const World& world)
{
    std::vector<Prediction> all;
    const auto addressOf = [&world](TopicPartition partition, std::optional<std::string> group) {
        return Expectation{
            .group = std::move(group), .topic = nameOf(world, partition.topic), .partition = partition.partition};
    };
    const auto firstFew = [](std::vector<TopicPartition> partitions) {
        partitions.resize(std::min(partitions.size(), mostPartitions));
        return partitions;
    };
    for (const GroupId group : groupIds(world)) {
        for (const char* field : {"duplicates", "lost", "processed"}) {
            all.push_back({Asking::Number, {{.group = nameOf(world, group)}, field, true}});
        }
        for (const char* field : {"lag", "members"}) {
            all.push_back({Asking::Number, {{.group = nameOf(world, group)}, field}});
        }
        for (const TopicPartition partition : firstFew(partitionsOf(world, group))) {
            const Expectation address = addressOf(partition, nameOf(world, group));
            all.insert(all.end(), {{Asking::Pin, {address, "committed"}},
                                   {Asking::Pin, {address, std::string(Reading::resumedAt)}},
                                   {Asking::Pick, {address, "duplicates"}},
                                   {Asking::Pick, {address, "lost"}}});
        }
    }
    for (const TopicId topic : topicIds(world)) {
        for (const TopicPartition partition : firstFew(partitionsOf(world, topic))) {
            all.insert(all.end(), {{Asking::Pin, {addressOf(partition, {}), "log_start"}},
                                   {Asking::Number, {addressOf(partition, {}), "records"}}});
        }
    }
    return all;
}

/// Whether it lies within the log as the student sees it when asked.
bool fitsTheStage(const Prediction& prediction, const World& start)
{
    if (prediction.asking == Asking::Number) {
        return true;
    }
    const Expectation& address = prediction.reading.address;
    const Offset end = offsetsOf(start, {*findTopic(start, *address.topic), *address.partition}).end;
    const auto* records = std::get_if<RangeSet>(&prediction.answer);
    return records != nullptr ? records->empty() || records->ranges().back().end <= end
                              : std::get<std::int64_t>(prediction.answer) <= number(end);
}

/// `unaided` has the readings of a scene in which nobody does anything.
void offerGoals(const Prediction& prediction, const std::vector<Reply>& unaided, const Reply& later,
                std::vector<Condition>& goals)
{
    const auto* value = std::get_if<std::int64_t>(&prediction.answer);
    if (value == nullptr || !prediction.reading.address.group || prediction.reading.field == Reading::resumedAt) {
        return;
    }
    std::vector<Condition> offers{{prediction.reading, *value, *value}};
    if (prediction.reading.ofChange) {
        offers.insert(offers.begin(), {prediction.reading, prediction.reading.field == "processed" ? *value : 1});
    }
    std::ranges::copy_if(offers, std::back_inserter(goals), [&](const Condition& each) {
        return std::ranges::none_of(unaided, std::bind_front(&Condition::isMetBy, each))
               && each.isMetBy(prediction.answer) && each.isMetBy(later);
    });
}

} // namespace

Suggestions suggestionsFor(const Script& script, std::size_t step)
{
    Timeline start({}, Timeline::Keep::Nothing);
    start.restage(script.before(step));
    Timeline end(start);
    end.restage(script.after(step));
    const Timeline later = script.leftAlone(step, end);
    Timeline untouched(start);
    untouched.advanceTo(later.now());

    Suggestions found{.outcome = script.result(step).outcome, .length = end.now() - start.now()};
    for (Prediction& prediction : candidatesIn(start.world())) {
        const Gauge gauge(prediction.reading, start);
        const auto read = [&](const Timeline& timeline) {
            return prediction.asking == Asking::Pick ? Reply(gauge.records(timeline)) : gauge.value(timeline);
        };
        prediction.answer = read(end);
        if (prediction.answer == Reply()) {
            continue;
        }
        offerGoals(prediction, {read(start), read(untouched)}, read(later), found.goals);
        if (!fitsTheStage(prediction, start.world()) && prediction.asking == Asking::Pin) {
            prediction.asking = Asking::Number;
        }
        if (fitsTheStage(prediction, start.world())) {
            prediction.isChanged = prediction.answer != read(start);
            found.predictions.push_back(prediction);
        }
    }
    std::ranges::stable_sort(found.predictions, {},
                             [](const Prediction& each) { return std::pair(!each.isChanged, each.asking); });
    found.predictions.resize(std::min(found.predictions.size(), mostPredictions));
    return found;
}

} // namespace offsetlab

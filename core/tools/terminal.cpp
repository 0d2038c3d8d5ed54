#include "core/tools/terminal.h"

#include "core/files/spelling.h"
#include "core/tools/catalogue.h"
#include "core/world/world.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace offsetlab::tools {
namespace {

std::string overview()
{
    std::string text = "These of Kafka's tools work on the scene. Each takes --help, and Tab completes a word.";
    for (const Tool& tool : catalogue()) {
        text += fmt::format("\n  {:<24} {}", tool.name, tool.summary);
    }
    return text;
}

std::string notFound(const std::string& word)
{
    std::vector<std::string> names;
    std::ranges::transform(catalogue(), std::back_inserter(names),
                           [](const Tool& tool) { return std::string(tool.name); });
    const std::string guess = didYouMean(word, names);
    return fmt::format("{} is not here{} Type help for the tools that are.", word, guess.empty() ? "." : guess);
}

std::optional<Refusal> firstRefusal(World world, const std::vector<Action>& actions)
{
    std::optional<Refusal> refusal;
    for (const Action& action : actions) {
        world.apply(action, [&refusal](const Event& event) {
            if (const auto* refused = std::get_if<event::Refused>(&event.body); refused != nullptr && !refusal) {
                refusal = refused->refusal;
            }
        });
    }
    return refusal;
}

/// Without the "docker exec -it kafka" or the like that takes a tutorial's command to where Kafka runs.
Command withoutLauncher(const Command& command)
{
    const bool isLaunched =
        std::set<std::string>{"docker", "docker-compose", "podman", "kubectl", "sudo"}.contains(command.front());
    const auto tool =
        std::ranges::find_if(command, [](const std::string& word) { return toolNamed(word).has_value(); });
    return isLaunched && tool != command.end() ? Command(tool, command.end()) : command;
}

void noteLimits(const Tool& tool, const Options& options, Response& response)
{
    for (const Option& option : tool.options) {
        if (options.has(option.name) && option.effect == Option::Effect::NotSimulated) {
            throw Exit(Exit::Kind::NotSimulated,
                       fmt::format("--{} is not simulated, so nothing was done.", option.name));
        }
        if (options.has(option.name) && option.effect == Option::Effect::NamesFile) {
            response.remark = fmt::format("This terminal has no files, so that of --{} was not read.", option.name);
        }
    }
}

} // namespace

template <typename Work>
Response Terminal::respond(const Cluster& cluster, const Work& work)
{
    Response response;
    try {
        work(response);
    } catch (const Exit& exit) {
        m_program = {};
        response.actions.clear();
        switch (exit.kind()) {
        case Exit::Kind::Usage: response.text += fmt::format("{}\n", exit.what()); break;
        case Exit::Kind::Failure: response.text += fmt::format("{}{}\n", m_beforeFailure, exit.what()); break;
        case Exit::Kind::NotSimulated: response = {.remark = exit.what()}; break;
        }
    }
    m_isBehind = m_isBehind && doing() == Doing::Consuming;
    if (!response.refusal && !response.actions.empty()) {
        response.refusal = firstRefusal(cluster.world, response.actions);
    }
    return response.refusal ? Response{.refusal = response.refusal} : response;
}

Response Terminal::enter(const std::string& line, const Cluster& cluster)
{
    if (line.size() > longestLine) {
        return {.remark = fmt::format("A line can have at most {} bytes.", longestLine)};
    }
    return respond(cluster, [&](Response& response) {
        if (auto* producer = std::get_if<ConsoleProducer>(&m_program)) {
            producer->send(line, cluster, response);
        } else if (doing() == Doing::Consuming) {
            response.remark = "The console consumer is still running. Ctrl+C stops it.";
        } else if (const std::vector<Command> commands = pipelineOf(line); commands.size() > 1) {
            pipe(commands, cluster, response);
        } else if (!commands.front().empty()) {
            run(withoutLauncher(commands.front()), cluster, response);
        }
    });
}

Response Terminal::follow(const Cluster& cluster)
{
    return respond(cluster, [&](Response& response) {
        if (auto* consumer = std::get_if<ConsoleConsumer>(&m_program)) {
            const ConsoleConsumer::State state = consumer->read(cluster, response);
            m_isBehind = state == ConsoleConsumer::State::Behind;
            if (state == ConsoleConsumer::State::Ended) {
                m_program = {};
            }
        }
    });
}

Response Terminal::interrupt(const Cluster& cluster)
{
    return respond(cluster, [&](Response& response) {
        const auto program = std::exchange(m_program, {});
        if (const auto* consumer = std::get_if<ConsoleConsumer>(&program)) {
            consumer->close(cluster.world, response);
        }
    });
}

void Terminal::run(const Command& command, const Cluster& cluster, Response& response)
{
    const std::optional<ToolId> id = toolNamed(command.front());
    if (!id) {
        throw Exit(Exit::Kind::NotSimulated, command.front() == "help" ? overview() : notFound(command.front()));
    }
    const Tool& tool = catalogue().at(indexOf(*id));
    m_beforeFailure = tool.beforeFailure;
    const auto options = Options::read(std::span(command).subspan(1), tool.options);
    if (!options) {
        throw Exit(Exit::Kind::Usage,
                   fmt::format(fmt::runtime(tool.beforeFault), options.error().exception) + options.error().message);
    }
    if (command.size() == 1 || options->has("help")) {
        throw Exit(Exit::Kind::NotSimulated, tool.help());
    }
    demand(!options->has("version"), std::string(kafkaVersion));
    noteLimits(tool, *options, response);
    switch (*id) {
    case ToolId::ConsumerGroups: runConsumerGroups(*options, cluster, response); break;
    case ToolId::Topics: runTopics(*options, cluster, response); break;
    case ToolId::GetOffsets: runGetOffsets(*options, cluster, response); break;
    case ToolId::ConsoleProducer: m_program = ConsoleProducer(*options, response); break;
    case ToolId::ConsoleConsumer:
        m_program = ConsoleConsumer(*options, cluster, response);
        m_isBehind = true;
        break;
    }
}

// The one pipe that tutorials use.
void Terminal::pipe(const std::vector<Command>& commands, const Cluster& cluster, Response& response)
{
    const Command& source = commands.front();
    if (commands.size() > 2 || source.empty() || source.front() != "echo" || commands.back().empty()
        || toolNamed(commands.back().front()) != ToolId::ConsoleProducer) {
        throw Exit(Exit::Kind::NotSimulated,
                   "This terminal has no shell. The only pipe that it takes is from echo to kafka-console-producer.");
    }
    run(commands.back(), cluster, response);
    auto program = std::exchange(m_program, {});
    std::get<ConsoleProducer>(program).send(fmt::format("{}", fmt::join(source.begin() + 1, source.end(), " ")),
                                            cluster, response);
}

} // namespace offsetlab::tools

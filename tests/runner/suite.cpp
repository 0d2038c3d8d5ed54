#include "tests/runner/suite.h"

#include <QTextStream>

#include <map>

namespace offsetlab::test {
namespace {

std::map<QString, SuiteMain>& suites()
{
    static std::map<QString, SuiteMain> all;
    return all;
}

} // namespace

bool registerSuite(const char* name, SuiteMain run) noexcept
{
    return suites().emplace(name, run).second;
}

int runNamedSuite(QStringList arguments)
{
    const auto found = suites().find(arguments.value(1));
    if (found == suites().end()) {
        QTextStream errors(stderr);
        errors << "Name one of these suites:";
        for (const auto& [name, run] : suites()) {
            errors << ' ' << name;
        }
        errors << '\n';
        return 2;
    }
    arguments.removeAt(1);
    return found->second(arguments);
}

} // namespace offsetlab::test

// Prints what the driver needs: the Code tab's listings, and the plan of each case that a pattern names.

#include "tests/conformance/listings.h"
#include "tests/conformance/plan.h"

#include <QRegularExpression>

#include <iostream>

namespace {

using namespace offsetlab::conformance;

int printInput(const QStringList& patterns)
{
    nlohmann::json input;
    for (const std::string& code : allListings()) {
        input["listings"].push_back({{"code", code}});
    }
    std::set<const Case*> chosen;
    for (const QString& pattern : patterns) {
        const auto wildcard = QRegularExpression::fromWildcard(pattern, Qt::CaseSensitive);
        bool matched = false;
        for (const Case& each : allCases()) {
            if (wildcard.match(QString::fromStdString(each.name)).hasMatch()) {
                matched = true;
                chosen.insert(&each);
            }
        }
        if (!matched) {
            std::cerr << "No case is named " << pattern.toStdString() << '\n';
            return 2;
        }
    }
    for (const Case* each : chosen) {
        input["plans"].push_back(planOf(*each));
    }
    std::cout << input << '\n';
    return 0;
}

} // namespace

int main(int argc, char* argv[])
try {
    return printInput({argv + 1, argv + argc});
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}

#pragma once

#include "core/teaching/setback.h"

#include <QCoreApplication>

namespace offsetlab {

class World;

/// Words for a challenge's goals, limits and verdicts.
class ChallengeText {
    Q_DECLARE_TR_FUNCTIONS(ChallengeText)

public:
    /// "billing: at most 5 duplicates"
    static QString goal(const Goal& goal, bool nameGroup);
    static QString figure(Measure measure, std::int64_t value);
    static QString choice(const SettingInfo& setting, const SettingValue& value);
    static QString limits(const Challenge& challenge);
    static QString breach(Breach breach, const Challenge& challenge);
    static QString verdict(const Verdict& verdict);
    /// Markdown for an attempt that has solved it: what the student did, what that gave, and what to learn from it.
    static QString debrief(const Scenario& scenario, const Challenge& challenge, const Attempt& attempt,
                           const Verdict& verdict);
    /// Markdown for one that has not: what the student did, and where that went wrong. `world` is of the run that
    /// failed.
    static QString setback(const Scenario& scenario, const Challenge& challenge, const Attempt& attempt,
                           const Setback& setback, const World& world);
    /// Whether its goals must say which group they mean.
    static bool namesGroups(const Scenario& scenario);
    /// The setting's name, with its owner's where the challenge offers it for several.
    static QString settingName(const Challenge& challenge, const OfferedSetting& offered);

private:
    struct Wording {
        QString none;
        QString some;
        /// The same two, as items in a list of results.
        QString foundNone;
        QString foundSome;
    };

    static Wording wordingOf(Measure measure);
    static QString way(const Scenario& scenario, const Challenge& challenge, const Attempt& attempt);
    static QString results(const Verdict& verdict, bool nameGroups);
};

} // namespace offsetlab

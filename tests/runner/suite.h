#pragma once

#include <QStringList>
#include <QTest>

namespace offsetlab::test {

/// Takes the command line less the suite's name, and returns the exit status.
using SuiteMain = int (*)(const QStringList& arguments);

/// Linking takes longer than most suites run, so many share a program: `tst_ui drag [QTEST-OPTION...]` runs one.
bool registerSuite(const char* name, SuiteMain run) noexcept;

template <typename Test>
int runSuite(const QStringList& arguments)
{
    Test test;
    return QTest::qExec(&test, arguments);
}

/// Runs the suite that the first argument names, or lists them all.
int runNamedSuite(QStringList arguments);

} // namespace offsetlab::test

/// Ends tst_NAME.cpp, in place of QTEST_MAIN.
#define OFFSETLAB_SUITE(name, Test)                                                                                    \
    const bool registered##Test = offsetlab::test::registerSuite(name, offsetlab::test::runSuite<Test>);

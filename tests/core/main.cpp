#include "tests/runner/suite.h"

#include <QCoreApplication>

int main(int argc, char* argv[])
{
    const QCoreApplication application(argc, argv);
    return offsetlab::test::runNamedSuite(QCoreApplication::arguments());
}

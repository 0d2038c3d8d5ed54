#include "tests/runner/paths.h"

namespace offsetlab::test {

QString projectPath(const QString& relative)
{
    return QStringLiteral(OFFSETLAB_SOURCE_DIR "/") + relative;
}

QString programPath()
{
    return QStringLiteral(OFFSETLAB_PROGRAM);
}

} // namespace offsetlab::test

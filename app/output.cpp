#include "app/output.h"

#include "app/complaints.h"

namespace offsetlab {
namespace {

constexpr QLatin1String standardOutput("-");

} // namespace

ExitStatus writeOrComplain(const QString& output, const Writer& write)
{
    const auto written = output == standardOutput ? writeStandardOutput(write) : writeFile(output, write);
    if (!written) {
        complain(written.error());
    }
    return written ? ExitStatus::Done : ExitStatus::BadInput;
}

ExitStatus printOrComplain(const QString& text)
{
    return writeOrComplain(standardOutput, writerOf(text.toUtf8()));
}

bool complainIfOverwrites(const QString& output, const QString& input)
{
    const bool overwrites = output != standardOutput && isSameFile(output, input);
    if (overwrites) {
        const QString cause = QCoreApplication::translate(
            "main", "this is the command's own input, which writing would destroy; give -o another file");
        complain(fileFailure(output, cause).value());
    }
    return overwrites;
}

} // namespace offsetlab

#pragma once

#include "ui/classwork/class_results.h"

class QIODevice;

namespace offsetlab {

/// Three tables, with an empty line between them: the students, the wrong answers, and the files that do not count.
QByteArray classCsv(const ClassResults& results);
Task<bool> writeClassPdf(Shared<ClassResults> results, QIODevice& out);

} // namespace offsetlab

#include "ui/classwork/class_results.h"

#include "ui/host/host.h"
#include "ui/session/job.h"

#include <QDirIterator>

#include <list>

namespace offsetlab {

namespace {

/// Reads the files, and sorts out those that count.
class Gatherer {
    Q_DECLARE_TR_FUNCTIONS(ClassResults)

public:
    struct Entry {
        QString file;
        HandIn handIn;
    };

    explicit Gatherer(ClassResults& results)
        : m_results(results)
    {
    }

    static tl::expected<QStringList, QString> filesIn(const QString& folder)
    {
        if (!QFileInfo(folder).isDir()) {
            return refusal(folder, tr("this is no folder"));
        }
        QStringList paths;
        for (QDirIterator each(folder, QDir::Files, QDirIterator::Subdirectories); each.hasNext();) {
            if ((paths << each.next()).size() > ClassResults::mostFiles) {
                return refusal(folder, phrase(tr("it has more than %1 files; choose a folder with only the hand-ins"),
                                              ClassResults::mostFiles));
            }
        }
        paths.sort();
        return paths;
    }

    void read(const QString& path)
    {
        constexpr qint64 largest = 8'000'000;
        const QString name = QDir(m_results.folder).relativeFilePath(path);
        QFile file(path);
        const QByteArray bytes =
            file.open(QIODevice::ReadOnly) && file.size() <= largest ? file.readAll() : QByteArray();
        const bool mayBeOne = bytes.contains("[hand_in]") || path.endsWith(QLatin1String(".toml"), Qt::CaseInsensitive);
        if (bytes.isEmpty() || !mayBeOne) {
            const QString unlessUnread = file.size() == 0 ? tr("it is empty") : tr("this is no hand-in");
            m_results.problems.push_back({name, file.error() != QFile::NoError ? file.errorString() : unlessUnread});
            return;
        }
        m_results.paths << path;
        auto handIn = readHandIn(bytes.toStdString(), std::bind_front(&Gatherer::exercisesOf, this));
        if (!handIn) {
            const Diagnostic& fault = handIn.error();
            m_results.problems.push_back(
                {name, fault.line == 0 ? asText(fault.message)
                                       : phrase(tr("it is damaged at line %1: %2"), fault.line, fault.message)});
        } else if (Coursework::studentKey(asText(handIn->student)).empty()) {
            m_results.problems.push_back({name, tr("it has no name in it")});
        } else {
            m_entries.push_back({name, *std::move(handIn)});
        }
    }

    /// The latest of each student, by name. Empty if there is none.
    std::vector<Entry> sortOut()
    {
        if (m_entries.empty()) {
            return {};
        }
        const auto share = [this](const Known& known) {
            return std::ranges::count(m_entries, known.first, [](const Entry& each) { return each.handIn.assignment; });
        };
        m_results.coursework = *std::ranges::max_element(m_known, {}, share)->second;
        // Between two that were saved at once, the copy's name is mostly the longer.
        std::ranges::stable_sort(m_entries, std::greater(),
                                 [](const Entry& each) { return std::pair(each.handIn.savedAt, -each.file.size()); });
        std::map<std::string, Entry> latest;
        for (const Entry& entry : m_entries) {
            const std::string key = Coursework::studentKey(asText(entry.handIn.student));
            if (entry.handIn.assignment != m_results.coursework.assignment) {
                m_results.problems.push_back({entry.file, phrase(tr("it is %1’s work on another assignment, “%2”"),
                                                                 entry.handIn.student, entry.handIn.assignment.title)});
            } else if (const auto [kept, isNew] = latest.try_emplace(key, entry); !isNew) {
                m_results.problems.push_back(
                    {entry.file, phrase(tr("%1 has handed in again; %2 is the one that counts"), entry.handIn.student,
                                        kept->second.file)});
            }
        }
        std::ranges::sort(m_results.problems, {}, &ClassResults::Problem::file);
        std::vector<Entry> counted;
        counted.reserve(latest.size());
        for (auto& [key, entry] : latest) {
            counted.push_back(std::move(entry));
        }
        return counted;
    }

    tl::unexpected<QString> nothingFound() const
    {
        constexpr std::size_t mostNamed = 10;
        QStringList lines{tr("there is no hand-in in this folder")};
        for (const auto& [file, cause] :
             std::span(m_results.problems).first(std::min(m_results.problems.size(), mostNamed))) {
            lines << phrase(tr("%1: %2"), file, cause);
        }
        return refusal(m_results.folder, lines.join(u'\n'));
    }

private:
    using Known = std::pair<ClassAssignment, tl::expected<Coursework, QString>>;

    static tl::unexpected<QString> refusal(const QString& folder, const QString& cause)
    {
        return tl::make_unexpected(phrase(tr("%1: %2"), Host::current().shown(folder), cause));
    }

    tl::expected<const Exercises*, std::string> exercisesOf(const ClassAssignment& assignment)
    {
        auto known = std::ranges::find(m_known, assignment, &Known::first);
        if (known == m_known.end()) {
            known = m_known.emplace(m_known.end(), assignment, Coursework::load(assignment).finish());
        }
        if (!known->second) {
            return tl::make_unexpected(known->second.error().toStdString());
        }
        return &known->second->exercises;
    }

    ClassResults& m_results;
    std::list<Known> m_known;
    std::vector<Entry> m_entries;
};

} // namespace

Task<tl::expected<ClassResults, QString>> ClassResults::read(QString folder)
{
    constexpr std::int64_t workInFile = 4000;
    const tl::expected<QStringList, QString> paths = Gatherer::filesIn(folder);
    if (!paths) {
        co_return tl::make_unexpected(paths.error());
    }
    ClassResults results{.folder = folder};
    Gatherer gatherer(results);
    for (qsizetype index = 0; index < paths->size(); ++index) {
        gatherer.read(paths->at(index));
        const Progress progress{workInFile, static_cast<double>(index) / static_cast<double>(paths->size())};
        co_yield progress.asPart(0, 2);
    }
    const std::vector<Gatherer::Entry> entries = gatherer.sortOut();
    if (entries.empty()) {
        co_return gatherer.nothingFound();
    }
    Marker marker(results.coursework.assignment, results.coursework.exercises);
    for (const auto& [file, handIn] : entries) {
        Task<Grades> marking = marker.mark(Coursework::studentKey(asText(handIn.student)), handIn.work);
        while (marking.advance()) {
            const Progress progress{marking.progress().work,
                                    static_cast<double>(results.grades.size()) / static_cast<double>(entries.size())};
            co_yield progress.asPart(1, 2);
        }
        results.students.push_back({asText(handIn.student).simplified(), file, asText(handIn.savedAt)});
        results.grades.push_back(marking.finish());
    }
    results.slips = commonSlips(results.grades);
    co_return results;
}

std::vector<Skill> ClassResults::skills() const
{
    std::vector<Skill> set = allSkills();
    std::erase_if(set, [this](Skill skill) { return total(skill).set == 0; });
    return set;
}

Credit ClassResults::total(Skill skill) const
{
    Credit sum;
    for (const Grades& each : grades) {
        sum += each.skills.at(indexOf(skill));
    }
    return sum;
}

Credit ClassResults::total(const Grades& grades)
{
    Credit sum;
    for (const Grades::Item& item : grades.items) {
        sum += item.score;
    }
    return sum;
}

} // namespace offsetlab

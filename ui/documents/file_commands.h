#pragma once

#include "ui/documents/recovery.h"
#include "ui/host/host.h"

#include <QMenu>
#include <QMessageBox>
#include <QPointer>

namespace offsetlab {

/// New, Open, Save and their dialogs. Nothing here replaces unsaved work without asking.
class FileCommands : public QObject {
    Q_OBJECT

public:
    using Then = std::function<void()>;

    FileCommands(Session& session, QStringList recentFiles, QWidget* window);

    const QStringList& recentFiles() const { return m_recentFiles; }
    Document& document() { return m_document; }
    /// `inlets` follow Open, and `outlets` those that save.
    void fillMenu(QMenu& menu, const QList<QAction*>& inlets, const QList<QAction*>& outlets);
    /// The built-in scenes that each stage one thing that goes wrong.
    void fillExamples(QMenu& menu);

    /// Says why if it cannot, and then leaves the running scene as it is.
    void openFile(const QString& path);
    /// `first` and `then` are called just before and after, unless the user would rather keep the work that is open.
    void open(const ScenarioFile& file, Session::Start start, const Then& then = {}, const Then& first = {});
    void openUnsaved(const Scenario& scenario, const Then& then);
    void save(const Then& then = {});
    void saveTo(const QString& path, const Then& then = {});

    /// Keeps a copy of unsaved work in `folder` from now on, and offers back any that a killed window left there.
    void startRecovery(const QString& folder);
    /// Brings that copy up to date, and returns whether it could.
    bool keepForRecovery();
    /// If not, it asks about the unsaved work, and closes the window again once that is settled.
    bool mayClose();
    /// If not, it offers to take out the settings that stand in the way.
    bool mayRun();

signals:
    void fileUsed(const QString& path);
    /// A lesson or a challenge has been opened, and its scene is in place.
    void guidedFileOpened(const offsetlab::ScenarioFile& file);
    /// It has no scene, so the one that is open stays.
    void assignmentOpened(const offsetlab::ClassAssignment& assignment);
    /// The work that has been recovered is a lesson that was being written.
    void draftRestored(const offsetlab::ScenarioFile& file);

private:
    void adopt(const ScenarioFile& file, Session::Start start);
    /// At once if nothing is unsaved, and otherwise once that has been saved or given up.
    void whenSettled(const Then& then);
    void chooseFile();
    void chooseDestination(const Then& then = {});
    FileRequest destination() const;
    void askIfArrived(const Document::Save& save, const Then& then);
    void finishSaving(const Document::Save& save, const Then& then);
    QString folder() const;
    void noteRecent(const QString& path);
    void listRecent(QMenu& menu);
    /// Keeps the clock where it is for as long as the open scene has settings that it cannot be run with.
    void holdIfUnsupported(const ScenarioFile& file);
    void offerRemoval();
    void removeUnsupported();
    void offerRecovery();

    Session& m_session;
    QWidget* m_window;
    Document m_document;
    std::optional<Recovery> m_recovery;
    QStringList m_recentFiles;
    QPointer<QMessageBox> m_question;
    std::optional<ScenarioFile> m_held;
    bool m_closing = false;
};

} // namespace offsetlab

#include "ui/documents/file_commands.h"

#include "ui/documents/saving.h"
#include "ui/host/host.h"
#include "ui/kit/controls.h"
#include "ui/session/preferences.h"
#include "ui/text/sentence.h"

#include <QDir>

namespace offsetlab {

// What a dialog leads to is queued, so that the dialog has closed before another opens or the window closes.

using Start = Session::Start;

FileCommands::FileCommands(Session& session, QStringList recentFiles, QWidget* window)
    : QObject(window)
    , m_session(session)
    , m_window(window)
    , m_document(session)
    , m_recentFiles(std::move(recentFiles))
{
    connect(&session, &Session::opened, this, [this] { m_held.reset(); });
    // Queued, so that the command that was held has ended before the question opens.
    connect(&session.player(), &Player::heldAtStop, this, &FileCommands::offerRemoval, Qt::QueuedConnection);
}

void FileCommands::fillMenu(QMenu& menu, const QList<QAction*>& inlets, const QList<QAction*>& outlets)
{
    menu.addAction(tr("&New"), QKeySequence::New, this, [this] { open(ScenarioFile::blank(), Start::Paused); });
    menu.addAction(tr("&Open…"), QKeySequence::Open, this, &FileCommands::chooseFile);
    menu.addActions(inlets);
    QMenu* recent = menu.addMenu(tr("Open &recent"));
    recent->menuAction()->setVisible(Host::current().isDesktop());
    recent->setObjectName("recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });
    menu.addSeparator();
    menu.addAction(tr("&Save"), QKeySequence::Save, this, [this] { save(); });
    menu.addAction(tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] { chooseDestination(); });
    menu.addActions(outlets);
    menu.addSeparator();
    menu.addAction(tr("Online s&hop"), this, [this] { open(ScenarioFile::openingScene(), Start::Playing); });
    menu.addAction(tr("&First look"), this, [this] { open(ScenarioFile::firstLook(), Start::Paused); });
    if (Host::current().isDesktop()) {
        menu.addSeparator();
        menu.addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, m_window, &QWidget::close);
    }
}

// They are read when the menu first opens, which keeps that out of the program's start.
void FileCommands::fillExamples(QMenu& menu)
{
    menu.setObjectName("examples");
    menu.setToolTipsVisible(true);
    const auto fill = [this, &menu] {
        const QList<QList<ScenarioFile>> sections = ScenarioFile::examples();
        for (const QList<ScenarioFile>& section : sections) {
            menu.addSeparator();
            // In one list, they would be taller than a laptop's screen.
            QMenu* list = &section == &sections.last() ? menu.addMenu(tr("&Incidents from work")) : &menu;
            list->setToolTipsVisible(true);
            for (const ScenarioFile& file : section) {
                list->addAction(plainLabel(asText(file.scenario.run.title)), this,
                                [this, file] { open(file, Start::Playing); })
                    ->setToolTip(plainToolTip(asText(file.scenario.run.description)));
            }
        }
    };
    connect(&menu, &QMenu::aboutToShow, this, fill, Qt::SingleShotConnection);
}

void FileCommands::openFile(const QString& path)
{
    if (const auto file = ScenarioFile::load(path); !file) {
        showMessage(m_window, tr("That scenario could not be opened."), file.error());
    } else if (file->assignment) {
        open(*file, Start::Paused);
    } else {
        // It is read again afterwards, since it may be the very file that the work is saved to.
        whenSettled([this, path, file] { adopt(ScenarioFile::load(path).value_or(*file), Start::Playing); });
    }
}

void FileCommands::open(const ScenarioFile& file, Start start, const Then& then, const Then& first)
{
    const auto go = [this, file, start, then, first] {
        if (first) {
            first();
        }
        adopt(file, start);
        if (then) {
            then();
        }
    };
    file.assignment ? go() : whenSettled(go);
}

void FileCommands::openUnsaved(const Scenario& scenario, const Then& then)
{
    whenSettled([this, scenario, then] {
        m_document.openUnsaved({scenario});
        then();
    });
}

void FileCommands::save(const Then& then)
{
    if (m_document.origin().path.isEmpty()) {
        chooseDestination(then);
    } else {
        Host::current().reuseDestination(m_window, destination(),
                                         [this, then](const QString& path) { saveTo(path, then); });
    }
}

void FileCommands::saveTo(const QString& path, const Then& then)
{
    const auto refuse = [this](const QString& reason, const QString& comfort) {
        showMessage(m_window, tr("It could not be saved."), reason + QStringLiteral("\n\n") + comfort);
    };
    const auto save = m_document.write(path);
    if (!save) {
        refuse(save.error(), tr("Your work is still open, and any file that was there is unchanged. Try Save as."));
        return;
    }
    Host::current().deliver(m_window, path, [this, refuse, save = *save, then](const Host::Delivery& delivery) {
        if (!delivery) {
            refuse(delivery.error(), tr("Your work is still open. Try Save as."));
        } else if (*delivery == Host::Arrival::Unknown) {
            askIfArrived(save, then);
        } else {
            finishSaving(save, then);
        }
    });
}

void FileCommands::askIfArrived(const Document::Save& save, const Then& then)
{
    QMessageBox* box =
        makeMessage(m_window, phrase(tr("Is %1 among your downloads?"), Host::current().shown(save.origin.path)),
                    tr("The browser does not tell. Until it is there, your work counts as unsaved."));
    QPushButton* arrived = box->addButton(tr("&It is there"), QMessageBox::AcceptRole);
    box->addButton(tr("It is &not"), QMessageBox::RejectRole);
    box->setDefaultButton(arrived);
    connect(
        arrived, &QPushButton::clicked, this, [this, save, then] { finishSaving(save, then); }, Qt::QueuedConnection);
    box->open();
}

void FileCommands::finishSaving(const Document::Save& save, const Then& then)
{
    const bool isOwnFile = save.origin.path == m_document.origin().path;
    m_document.markSaved(save);
    noteRecent(save.origin.path);
    // More may have been done while the file was on its way.
    const auto goOn = [this, then] {
        if (then) {
            whenSettled(then);
        }
    };
    if (save.copy.isEmpty()) {
        goOn();
        return;
    }
    const QString why = isOwnFile ? tr("The file had been changed elsewhere since this window last used it.")
                                  : tr("It replaced another file, which may have had comments or a lesson.");
    const QString kept = phrase(tr("That version is kept as %1."), Host::current().shown(save.copy));
    QMessageBox* box = makeMessage(m_window, tr("It was saved."), paragraph({why, kept}));
    connect(box, &QDialog::finished, this, goOn, Qt::QueuedConnection);
    box->open();
}

void FileCommands::startRecovery(const QString& folder)
{
    m_recovery.emplace(m_session, m_document, folder);
    connect(&*m_recovery, &Recovery::failed, this, [this](const QString& reason) {
        showMessage(m_window, tr("Unsaved work cannot be kept for recovery, so save it yourself."), reason);
    });
    offerRecovery();
}

bool FileCommands::keepForRecovery()
{
    return m_recovery && m_recovery->flush();
}

bool FileCommands::mayClose()
{
    if (m_document.isModified() && !m_closing) {
        whenSettled([this] {
            m_closing = true;
            m_window->close();
        });
        return false;
    }
    if (m_recovery) {
        m_recovery->finish();
        m_recovery.reset();
    }
    return true;
}

void FileCommands::adopt(const ScenarioFile& file, Start start)
{
    if (!file.path.isEmpty()) {
        noteRecent(file.path);
    }
    if (file.assignment) {
        emit assignmentOpened(*file.assignment);
        return;
    }
    m_document.open(file, file.unsupported.empty() ? start : Start::Paused);
    if (file.isGuided() && file.unsupported.empty()) {
        emit guidedFileOpened(file);
    }
    holdIfUnsupported(file);
}

void FileCommands::whenSettled(const Then& then)
{
    if (!m_document.isModified()) {
        then();
        return;
    }
    if (m_question) {
        return;
    }
    m_session.player().setPlaying(false);
    // Whoever closes the window may end the program without waiting for an answer.
    keepForRecovery();
    m_window->raise();
    m_window->activateWindow();
    m_question = makeMessage(m_window, phrase(tr("Save what you did in “%1”?"), m_document.title()),
                             tr("If you don't, it will be lost."));
    QPushButton* keep = m_question->addButton(tr("&Save"), QMessageBox::AcceptRole);
    const QPushButton* drop = m_question->addButton(tr("&Don't save"), QMessageBox::DestructiveRole);
    m_question->addButton(QMessageBox::Cancel);

    m_question->setDefaultButton(keep);
    connect(keep, &QPushButton::clicked, this, [this, then] { save(then); }, Qt::QueuedConnection);
    connect(drop, &QPushButton::clicked, this, then, Qt::QueuedConnection);
    connect(m_question, &QDialog::finished, this, [this] { m_question.clear(); });
    m_question->open();
}

void FileCommands::chooseFile()
{
    Host::current().chooseFile(m_window,
                               {tr("Open a scenario"), folder(), tr("Scenarios and lessons (*.toml);;All files (*)")},
                               [this](const QString& path) { openFile(path); });
}

void FileCommands::chooseDestination(const Then& then)
{
    Host::current().chooseDestination(m_window, destination(),
                                      [this, then](const QString& path) { saveTo(path, then); });
}

FileRequest FileCommands::destination() const
{
    const QString own = m_document.origin().path;
    return {m_document.hasDraft() ? tr("Save the lesson") : tr("Save the scene"),
            own.isEmpty() ? QDir(folder()).filePath(fileNameFor(m_document.title(), QStringLiteral(".toml"))) : own,
            tr("Scenarios and lessons (*.toml);;All files (*)")};
}

QString FileCommands::folder() const
{
    return m_recentFiles.isEmpty() ? QDir::homePath() : QFileInfo(m_recentFiles.first()).path();
}

void FileCommands::noteRecent(const QString& path)
{
    m_recentFiles = Preferences::withRecent(m_recentFiles, path);
    emit fileUsed(path);
}

void FileCommands::listRecent(QMenu& menu)
{
    menu.clear();
    for (const QString& path : std::as_const(m_recentFiles)) {
        const QFileInfo file(path);
        const QString label = phrase(tr("%1, in %2"), file.fileName(), Host::current().shown(file.path()));
        menu.addAction(plainLabel(label), this, [this, path] { openFile(path); });
    }
    if (m_recentFiles.isEmpty()) {
        menu.addAction(tr("No files yet"))->setEnabled(false);
    }
}

void FileCommands::holdIfUnsupported(const ScenarioFile& file)
{
    if (file.unsupported.empty()) {
        return;
    }
    m_held = file;
    m_session.player().setStop(file.scenario.clock.value_or(Clock{}).now);
    m_session.announce({tr("This scene stays paused, since it has settings that it cannot be run with."),
                        tr("Press Play to see them, and to take them out."), Tone::Caution});
    offerRemoval();
}

bool FileCommands::mayRun()
{
    offerRemoval();
    return !m_held;
}

void FileCommands::offerRemoval()
{
    constexpr qsizetype mostShown = 6;
    if (!m_held || m_question) {
        return;
    }
    QStringList lines;
    for (const Diagnostic& setting : m_held->unsupported) {
        lines << phrase(tr("Line %1: %2."), setting.line, setting.message);
    }
    const qsizetype count = lines.size();
    if (count > mostShown) {
        lines = lines.first(mostShown) << phrase(tr("…and %1 more, which “offsetlab run” lists."), count - mostShown);
    }
    lines << tr("The file changes only if you save it.");
    m_question = makeMessage(m_window,
                             count == 1 ? tr("This scene cannot be run with one of its settings.")
                                        : tr("This scene cannot be run with some of its settings."),
                             lines.join(QLatin1String("\n\n")));
    QPushButton* remove =
        m_question->addButton(count == 1 ? tr("&Take it out") : tr("&Take them out"), QMessageBox::AcceptRole);
    m_question->addButton(tr("Stay paused"), QMessageBox::RejectRole);
    m_question->setDefaultButton(remove);
    connect(remove, &QPushButton::clicked, this, &FileCommands::removeUnsupported, Qt::QueuedConnection);
    connect(m_question, &QDialog::finished, this, [this] { m_question.clear(); });
    m_question->open();
}

void FileCommands::removeUnsupported()
{
    if (!m_held) {
        return;
    }
    // What has been done in the scene meanwhile is in the document's text.
    const auto present = m_held->isGuided() ? *m_held : ScenarioFile::parse(m_document.text(), m_held->path);
    const auto mended = present.and_then(&ScenarioFile::withoutUnsupported);
    if (!mended) {
        showMessage(m_window, tr("The settings could not be taken out, so edit the file."), mended.error());
    } else if (mended->isGuided()) {
        open(*mended, Start::Paused);
    } else {
        m_document.openUnsaved(*mended, Document::Origin(m_document.origin()));
    }
}

void FileCommands::offerRecovery()
{
    const std::optional<Recovery::Orphan> orphan = m_recovery ? m_recovery->claimOrphan() : std::nullopt;
    if (!orphan) {
        return;
    }
    if (!orphan->work) {
        showMessage(m_window, tr("Unsaved work was found, but cannot be opened."),
                    phrase(tr("%1\n\nIt is kept as %2."), orphan->work.error(),
                           Host::current().shown(Recovery::setAside(*orphan))));
        return;
    }
    const Scenario& scenario = orphan->work->scenario;
    QMessageBox* box = makeMessage(m_window, tr("Restore your unsaved work?"),
                                   phrase(tr("“%1” was at %2 on its clock, on %3."), scenario.run.title,
                                          Words::clock(scenario.clock.value_or(Clock{}).now),
                                          QLocale().toString(orphan->writtenAt, QLocale::ShortFormat)));
    if (m_recovery->claimOrphan()) {
        box->setText(box->text() + QStringLiteral("\n\n")
                     + tr("Another window's work is waiting too. The next start will offer it."));
    }
    QPushButton* restore = box->addButton(tr("&Restore it"), QMessageBox::AcceptRole);
    const QPushButton* discard = box->addButton(tr("&Discard it"), QMessageBox::DestructiveRole);
    box->addButton(tr("Ask next time"), QMessageBox::RejectRole);

    box->setDefaultButton(restore);
    connect(restore, &QPushButton::clicked, this, [this, orphan] {
        m_recovery->restore(*orphan);
        holdIfUnsupported(*orphan->work);
        if (orphan->work->script) {
            emit draftRestored(*orphan->work);
        }
    });
    connect(discard, &QPushButton::clicked, this, [orphan] { Recovery::discard(*orphan); });
    connect(discard, &QPushButton::clicked, this, &FileCommands::offerRecovery, Qt::QueuedConnection);
    box->open();
}

} // namespace offsetlab
